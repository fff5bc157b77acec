//! `#[derive(Generate)]`: a struct draws its fields in order, and an enum first picks a variant.

use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Data, DeriveInput, Error, Fields, Ident, Result, parse_quote};

pub fn generate(mut input: DeriveInput) -> Result<TokenStream> {
    let name = &input.ident;
    let value = match &input.data {
        Data::Struct(data) => construct(quote!(Self), &data.fields),
        Data::Enum(data) if !data.variants.is_empty() => {
            // Shrinking and the limit on size both go for early variants, so those must end a recursion.
            let mut variants: Vec<_> = data
                .variants
                .iter()
                .map(|variant| (risk(variant.fields.to_token_stream(), name), variant))
                .collect();
            variants.sort_by_key(|&(risk, _)| risk);
            let (count, leaves) = (
                variants.len() as u64,
                variants
                    .iter()
                    .filter(|(risk, _)| *risk == variants[0].0)
                    .count() as u64,
            );
            let arms = (0..count).zip(&variants).map(|(at, (_, variant))| {
                let (pattern, variant_name) = (
                    if at + 1 == count {
                        quote!(_)
                    } else {
                        quote!(#at)
                    },
                    &variant.ident,
                );
                let value = construct(quote!(Self::#variant_name), &variant.fields);
                quote!(#pattern => #value,)
            });
            quote!(match source.variant(#count, #leaves) { #(#arms)* })
        }
        _ => {
            return Err(Error::new_spanned(
                name,
                "only a struct, or an enum with a variant, can derive `Generate`",
            ));
        }
    };
    input
        .generics
        .type_params_mut()
        .for_each(|parameter| parameter.bounds.push(parse_quote!(::runit::Generate)));
    let (parameters, arguments, clause) = input.generics.split_for_impl();
    Ok(quote! {
        #[automatically_derived]
        impl #parameters ::runit::Generate for #name #arguments #clause {
            fn generate(source: &mut ::runit::Source) -> Self {
                source.nest(|source| #value)
            }
        }
    })
}

fn construct(path: TokenStream, fields: &Fields) -> TokenStream {
    let source = quote!(source);
    let draws = fields
        .iter()
        .map(|field| quote_spanned!(field.ty.span()=> #source.any()));
    let members = fields.members();
    quote!(#path { #(#members: #draws),* })
}

/// How likely these fields are to hold the type itself: 2 if they name it, 1 behind any pointer.
fn risk(fields: TokenStream, name: &Ident) -> u8 {
    let of = |token| match token {
        TokenTree::Ident(word) if word == *name || word == "Self" => 2,
        TokenTree::Ident(word) if ["Box", "Rc", "Arc"].iter().any(|pointer| word == pointer) => 1,
        TokenTree::Group(group) => risk(group.stream(), name),
        _ => 0,
    };
    fields.into_iter().map(of).max().unwrap_or(0)
}
