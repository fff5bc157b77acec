//! One item of a module, and what makes it the same as one of another implementation.

use std::ops::Deref;
use std::rc::Rc;

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{FnArg, Ident, ImplItem, ImplItemFn, ItemImpl, ReceiverKind, Type, parse_quote};

use super::switch::Arms;
use super::tokens::{canonical, may_keep_state};

#[derive(Clone)]
pub struct Entry {
    /// The `impl` that it stands in, emptied.
    pub owner: Option<ItemImpl>,
    pub name: Option<Ident>,
    pub is_private: bool,
    pub kind: Kind,
}

#[derive(Clone)]
pub enum Kind {
    Function(Box<ImplItemFn>),
    /// One imported name.
    Import(TokenStream),
    Type(TokenStream),
    Other(TokenStream),
}

/// An entry with what is asked of it again and again, since most variants have most of the solution's.
pub struct Shared {
    entry: Entry,
    pub key: String,
    pub shape: String,
    /// Without layout or comments.
    pub text: String,
    pub may_keep_state: bool,
}

impl Deref for Shared {
    type Target = Entry;

    fn deref(&self) -> &Entry {
        &self.entry
    }
}

impl Entry {
    pub fn shared(self) -> Rc<Shared> {
        Rc::new(Shared {
            key: self.key(),
            shape: self.shape(),
            text: canonical(self.tokens()),
            may_keep_state: may_keep_state(self.tokens()),
            entry: self,
        })
    }

    pub fn tokens(&self) -> TokenStream {
        match &self.kind {
            Kind::Function(function) => function.to_token_stream(),
            Kind::Import(tokens) | Kind::Type(tokens) | Kind::Other(tokens) => tokens.clone(),
        }
    }

    /// The entry inside its `impl`.
    pub fn item(&self) -> TokenStream {
        let Some(owner) = &self.owner else {
            return self.tokens();
        };
        ItemImpl {
            items: vec![ImplItem::Verbatim(self.tokens())],
            ..owner.clone()
        }
        .into_token_stream()
    }

    pub fn is_type(&self) -> bool {
        matches!(self.kind, Kind::Type(_))
    }

    pub fn header(&self) -> String {
        canonical(self.owner.to_token_stream())
    }

    /// The name of the type that its `impl` is for.
    pub fn owner_type(&self) -> Option<&Ident> {
        match &*self.owner.as_ref()?.self_ty {
            Type::Path(ty) => ty.path.segments.last().map(|last| &last.ident),
            _ => None,
        }
    }

    /// What makes two entries, in two implementations, the same item.
    fn key(&self) -> String {
        let Some(name) = &self.name else {
            return self.header() + &canonical(self.tokens());
        };
        let conditions = match &self.kind {
            Kind::Function(function) => &function.attrs[..],
            _ => &[],
        };
        let conditions = conditions.iter().filter(|attr| attr.path().is_ident("cfg"));
        format!("{}{name} {}", self.header(), quote!(#(#conditions)*))
    }

    /// The function, if its body can be one arm of a switch.
    pub fn switchable(&self) -> Option<&ImplItemFn> {
        let Kind::Function(function) = &self.kind else {
            return None;
        };
        let signature = &function.sig;
        (signature.constness.is_none() && Arms::best_for(signature) == Arms::Closures)
            .then_some(function)
    }

    /// All that must be equal for two entries to share a build.
    fn shape(&self) -> String {
        let Some(function) = self.switchable() else {
            return canonical(self.tokens());
        };
        let mut function = ImplItemFn {
            block: parse_quote!({}),
            ..function.clone()
        };
        for input in &mut function.sig.inputs {
            match input {
                FnArg::Typed(typed) => *typed.pat = parse_quote!(_),
                FnArg::Receiver(receiver)
                    if !matches!(receiver.kind, ReceiverKind::Reference(..)) =>
                {
                    receiver.mutability = None
                }
                FnArg::Receiver(_) => {}
            }
        }
        if let Some(clause) = &mut function.sig.generics.where_clause {
            clause.predicates.pop_punct();
        }
        canonical(function.into_token_stream())
    }
}
