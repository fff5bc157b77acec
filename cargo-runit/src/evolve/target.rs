//! The function that was asked for: how it is called, and what it may call.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use anyhow::{Result, bail, ensure};
use proc_macro2::{Group, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{FnArg, Pat, ReceiverKind, Safety, Type, parse_quote};

use crate::tokens::{compact, words};
use crate::workspace::{Function, Sources};

pub struct Target<'a> {
    pub sources: &'a Sources,
    pub function: &'a Function,
    pub parameters: Vec<Parameter>,
}

pub struct Parameter {
    pub name: String,
    /// The type that is generated for it.
    pub owned: String,
    pub passing: Passing,
    pub shape: Shape,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Passing {
    Value,
    Shared,
    Static,
    Mutable,
}

/// What a reference points to.
#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    Str,
    Slice,
    Other,
}

fn replace_self(tokens: TokenStream, ty: &TokenStream) -> TokenStream {
    let replaced = |token| match token {
        TokenTree::Ident(word) if word == "Self" => ty.clone(),
        TokenTree::Group(group) => {
            Group::new(group.delimiter(), replace_self(group.stream(), ty)).into_token_stream()
        }
        other => other.into(),
    };
    tokens.into_iter().flat_map(replaced).collect()
}

impl<'a> Target<'a> {
    pub fn find(sources: &'a Sources, file: &Path, name: &str) -> Result<Target<'a>> {
        let canonical = fs_err::canonicalize(file)?;
        let all: Vec<_> = sources
            .functions
            .iter()
            .filter(|it| sources.files[it.file].path == canonical)
            .collect();
        let full_name = |function: &Function| {
            format!(
                "crate::{}",
                [&function.module.path[..], &[function.name()]]
                    .concat()
                    .join("::")
            )
        };
        let mut found: Vec<_> = all
            .iter()
            .filter(|it| format!("::{}", full_name(it)).ends_with(&format!("::{name}")))
            .collect();
        if found.iter().any(|it| it.name() == name) {
            found.retain(|it| it.name() == name);
        }
        let function = match found[..] {
            [function] => *function,
            [] => {
                let names = crate::suggest::nearest(name, all.iter().map(|it| it.name()));
                let hint = if names.is_empty() {
                    "it has none".into()
                } else {
                    format!("name one of its own, such as {names}")
                };
                bail!("{} has no function `{name}`; {hint}", file.display())
            }
            _ => bail!(
                "`{name}` could be {}; name one of them",
                found
                    .iter()
                    .map(|it| full_name(it))
                    .collect::<Vec<_>>()
                    .join(" or ")
            ),
        };
        let signature = &function.signature;
        let mut generics = function
            .owner
            .iter()
            .map(|owner| &owner.generics)
            .chain([&signature.generics]);
        let is_generic = generics.any(|it| it.params.len() > it.lifetimes().count())
            || function.in_trait.is_some()
            || words(signature.inputs.to_token_stream()).contains("impl");
        let obstacles = [
            (is_generic, "generic"),
            (signature.asyncness.is_some(), "async"),
            (matches!(signature.safety, Safety::Unsafe(_)), "unsafe"),
        ];
        for (holds, obstacle) in obstacles {
            ensure!(
                !holds,
                "`{name}` is {obstacle}; write a plain function that calls it, and evolve that"
            );
        }
        let own_type = function
            .owner
            .as_ref()
            .map(|owner| &owner.self_ty)
            .to_token_stream();
        let parameters = signature
            .inputs
            .iter()
            .enumerate()
            .map(|(at, input)| Parameter::of(at, input, &own_type));
        Ok(Target {
            sources,
            function,
            parameters: parameters.collect(),
        })
    }

    /// How it is called from its own module.
    pub fn path(&self) -> String {
        let name = &self.function.signature.ident;
        match self
            .function
            .owner
            .as_ref()
            .map(|owner| (&owner.self_ty, &owner.trait_))
        {
            Some((ty, Some((of_trait, _)))) => {
                format!("<{} as {}>::{name}", compact(ty), compact(of_trait))
            }
            _ => self.function.name(),
        }
    }

    /// It, and all that it may call. Names alone decide, so some are never called, and add no branches.
    pub fn callees(&self) -> Vec<&'a Function> {
        let mut functions = HashMap::<_, Vec<_>>::new();
        for function in &self.sources.functions {
            // An operator or a `for` calls a trait's method without naming it.
            let is_implied = function
                .owner
                .as_ref()
                .is_some_and(|it| it.trait_.is_some());
            let owner = function.owner_name().filter(|_| is_implied);
            for name in owner
                .into_iter()
                .chain([function.signature.ident.to_string()])
            {
                functions.entry(name).or_default().push(function);
            }
        }
        let mut types = HashMap::<_, Vec<_>>::new();
        for (item, _) in &self.sources.types {
            types.entry(type_name(item)).or_default().push(item);
        }
        let (mut found, mut next) = (vec![self.function], 0);
        let mut seen = HashSet::from([std::ptr::from_ref(self.function)]);
        while let Some(Function {
            signature,
            body,
            owner,
            ..
        }) = found.get(next)
        {
            let mut names = words(quote!(#signature #body #owner));
            while let Some(name) = names.pop_first() {
                let named = functions.remove(&name).into_iter().flatten();
                found.extend(named.filter(|&function| seen.insert(function)));
                let items = types.remove(&Some(name)).into_iter().flatten();
                names.extend(items.flat_map(|item| words(item.to_token_stream())));
            }
            next += 1;
        }
        found
    }
}

pub fn type_name(item: &syn::Item) -> Option<String> {
    match item {
        syn::Item::Struct(it) => Some(it.ident.to_string()),
        syn::Item::Enum(it) => Some(it.ident.to_string()),
        _ => None,
    }
}

impl Parameter {
    fn of(at: usize, input: &FnArg, own_type: &TokenStream) -> Parameter {
        let (name, ty): (_, Type) = match input {
            FnArg::Receiver(receiver) => (
                "self".into(),
                match &receiver.kind {
                    ReceiverKind::Reference(_, _, mutability) => parse_quote!(&#mutability Self),
                    ReceiverKind::Typed(_, ty) => (**ty).clone(),
                    _ => parse_quote!(Self),
                },
            ),
            FnArg::Typed(typed) => match &*typed.pat {
                Pat::Ident(binding) => (binding.ident.to_string(), (*typed.ty).clone()),
                _ => (format!("argument_{}", at + 1), (*typed.ty).clone()),
            },
        };
        let (passing, ty) = match &ty {
            Type::Reference(it) if it.mutability.is_some() => (Passing::Mutable, &*it.elem),
            Type::Reference(it) if it.lifetime.as_ref().is_some_and(|it| it.ident == "static") => {
                (Passing::Static, &*it.elem)
            }
            Type::Reference(it) => (Passing::Shared, &*it.elem),
            other => (Passing::Value, other),
        };
        let (shape, owned) = match ty {
            Type::Slice(syn::TypeSlice { elem, .. }) => (Shape::Slice, quote!(Vec<#elem>)),
            Type::Path(it) if it.path.is_ident("str") => (Shape::Str, quote!(String)),
            other => (Shape::Other, quote!(#other)),
        };
        Parameter {
            name,
            owned: compact(&replace_self(owned, own_type)),
            passing,
            shape,
        }
    }
}
