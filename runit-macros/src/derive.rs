//! `#[derive(Generate)]`: a struct draws its fields in order, and an enum first picks a variant.

use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote, quote_spanned};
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
    let spellings: Vec<_> = match &input.data {
        Data::Enum(data) => data
            .variants
            .iter()
            .map(|variant| {
                let own = &variant.ident;
                spell(
                    quote!(Self::#own),
                    &format!("{name}::{own}"),
                    &variant.fields,
                )
            })
            .collect(),
        Data::Struct(data) => vec![spell(quote!(Self), &name.to_string(), &data.fields)],
        Data::Union(_) => Vec::new(),
    };
    // A packed field cannot be borrowed.
    let is_packed = input.attrs.iter().any(|it| {
        it.path().is_ident("repr") && it.to_token_stream().to_string().contains("packed")
    });
    let code = (!is_packed).then(|| {
        quote! {
            fn code(&self) -> ::core::option::Option<::std::string::String> {
                ::core::option::Option::Some(match self { #(#spellings)* })
            }
        }
    });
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

            #code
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

/// The arm that writes a value of this shape as an expression.
fn spell(path: TokenStream, name: &str, fields: &Fields) -> TokenStream {
    let holes = fields.iter().map(|field| match &field.ident {
        Some(name) => format!("{name}: {{}}"),
        None => "{}".to_owned(),
    });
    let holes = holes.collect::<Vec<_>>().join(", ");
    let form = match fields {
        Fields::Named(_) => format!("{name} {{{{ {holes} }}}}"),
        Fields::Unnamed(_) => format!("{name}({holes})"),
        Fields::Unit => name.to_owned(),
    };
    let (members, values) = (
        fields.members(),
        (0..fields.len()).map(|at| format_ident!("field_{at}")),
    );
    let codes = fields
        .iter()
        .zip(values.clone())
        .map(|(field, value)| quote_spanned!(field.ty.span()=> ::runit::Generate::code(#value)?));
    quote!(#path { #(#members: #values),* } => ::std::format!(#form, #(#codes),*),)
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
