//! A source file as a flat list of entries: functions, methods, imports and other items.

use std::rc::Rc;

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{Attribute, Ident, ImplItem, Item, ItemImpl, UseTree, Visibility};

use super::entry::{Entry, Kind, Shared};
use crate::tokens::is_for_tests;

#[derive(Clone)]
pub struct Module {
    /// The file's own attributes, apart from its docs.
    pub(super) attrs: Vec<Attribute>,
    pub(super) entries: Vec<Rc<Shared>>,
}

impl Module {
    pub fn parse(text: &str) -> syn::Result<Module> {
        Module::from_file(syn::parse_file(text)?)
    }

    pub(super) fn from_file(mut file: syn::File) -> syn::Result<Module> {
        let mut entries = Vec::new();
        for item in file.items {
            add_item(item, &mut entries)?;
        }
        file.attrs.retain(|attr| !attr.path().is_ident("doc"));
        Ok(Module {
            attrs: file.attrs,
            entries: entries.into_iter().map(Entry::shared).collect(),
        })
    }

    /// The same for two modules that differ only in layout, comments, imports and order.
    pub fn fingerprint(&self) -> Vec<String> {
        let code = self
            .entries
            .iter()
            .filter(|entry| !matches!(entry.kind, Kind::Import(_)));
        let mut entries: Vec<_> = code.map(|entry| entry.header() + &entry.text).collect();
        entries.sort();
        entries
    }

    pub fn may_keep_state(&self) -> bool {
        self.entries.iter().any(|entry| entry.may_keep_state)
    }

    pub(super) fn defines(&self, ty: &Ident) -> bool {
        self.entries
            .iter()
            .any(|entry| entry.is_type() && entry.name.as_ref() == Some(ty))
    }
}

fn add_item(item: Item, entries: &mut Vec<Entry>) -> syn::Result<()> {
    let tokens = item.to_token_stream();
    let (attrs, vis, name, kind) = match &item {
        Item::Impl(block) => return add_impl(block, entries),
        Item::Use(import) => {
            let (attrs, vis, root) = (&import.attrs, &import.vis, &import.leading_colon);
            for (path, name) in imports(&import.tree)
                .into_iter()
                .filter(|_| !is_for_tests(attrs))
            {
                let kind = Kind::Import(quote!(#(#attrs)* #vis use #root #path;));
                entries.push(Entry {
                    owner: None,
                    name,
                    is_private: is_private(vis),
                    kind,
                });
            }
            return Ok(());
        }
        Item::Fn(it) => (
            &it.attrs,
            &it.vis,
            &it.sig.ident,
            Kind::Function(syn::parse2(tokens)?),
        ),
        Item::Struct(it) => (&it.attrs, &it.vis, &it.ident, Kind::Type(tokens)),
        Item::Enum(it) => (&it.attrs, &it.vis, &it.ident, Kind::Type(tokens)),
        Item::Trait(it) => (&it.attrs, &it.vis, &it.ident, Kind::Type(tokens)),
        Item::Type(it) => (&it.attrs, &it.vis, &it.ident, Kind::Type(tokens)),
        Item::Const(it) if it.ident != "_" => (&it.attrs, &it.vis, &it.ident, Kind::Other(tokens)),
        Item::Static(it) => (&it.attrs, &it.vis, &it.ident, Kind::Other(tokens)),
        Item::Mod(it) if is_for_tests(&it.attrs) => return Ok(()),
        // Any other item could hold an `impl`, and so change every implementation beside it.
        _ => {
            let is_private =
                matches!(&item, Item::Macro(call) if call.mac.path.is_ident("thread_local"));
            entries.push(Entry {
                owner: None,
                name: None,
                is_private,
                kind: Kind::Other(tokens),
            });
            return Ok(());
        }
    };
    if !is_for_tests(attrs) {
        entries.push(Entry {
            owner: None,
            name: Some(name.clone()),
            is_private: is_private(vis),
            kind,
        });
    }
    Ok(())
}

fn add_impl(block: &ItemImpl, entries: &mut Vec<Entry>) -> syn::Result<()> {
    if is_for_tests(&block.attrs) {
        return Ok(());
    }
    let owner = Some(ItemImpl {
        items: Vec::new(),
        ..block.clone()
    });
    let in_trait = block.trait_.is_some();
    if in_trait {
        entries.push(Entry {
            owner: owner.clone(),
            name: None,
            is_private: false,
            kind: Kind::Other(quote!()),
        });
    }
    for item in &block.items {
        let (name, private, kind) = match item {
            ImplItem::Fn(it) if is_for_tests(&it.attrs) => continue,
            ImplItem::Fn(it) => (
                Some(&it.sig.ident),
                is_private(&it.vis),
                Kind::Function(Box::new(it.clone())),
            ),
            ImplItem::Const(it) => (
                Some(&it.ident),
                is_private(&it.vis),
                Kind::Other(quote!(#it)),
            ),
            ImplItem::Type(it) => (Some(&it.ident), false, Kind::Other(quote!(#it))),
            other => (None, false, Kind::Other(quote!(#other))),
        };
        entries.push(Entry {
            owner: owner.clone(),
            name: name.cloned(),
            is_private: private && !in_trait,
            kind,
        });
    }
    Ok(())
}

/// Each path in a `use`, with the name that it binds.
fn imports(tree: &UseTree) -> Vec<(TokenStream, Option<Ident>)> {
    match tree {
        UseTree::Group(group) => group.items.iter().flat_map(imports).collect(),
        UseTree::Path(path) => {
            let first = &path.ident;
            let prefixed = |(rest, name): (TokenStream, Option<Ident>)| match name {
                Some(name) if name == "self" => (quote!(#first), Some(first.clone())),
                _ if rest.to_string().starts_with("self as") => (quote!(#first::{#rest}), name),
                _ => (quote!(#first::#rest), name),
            };
            imports(&path.tree).into_iter().map(prefixed).collect()
        }
        UseTree::Name(name) => vec![(quote!(#tree), Some(name.ident.clone()))],
        UseTree::Rename(name) => vec![(
            quote!(#tree),
            Some(name.rename.clone()).filter(|name| name != "_"),
        )],
        UseTree::Glob(_) => vec![(quote!(#tree), None)],
    }
}

fn is_private(vis: &Visibility) -> bool {
    matches!(vis, Visibility::Inherited)
}
