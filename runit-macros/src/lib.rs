//! The macros of runit. Use them through the `runit` crate.
//!
//! The files are the pipeline: `parse` reads an `impl` into a model, `valid` and `marks` refuse misuse,
//! `checks` and `condition` make checks explain themselves, and `expand` registers the tests.

mod checks;
mod condition;
mod derive;
mod expand;
mod marks;
mod operand;
mod parse;
#[cfg(feature = "evolve")]
mod trace;
mod valid;

use proc_macro::TokenStream;

/// Makes a test of each method in an `impl` block whose name begins with `test`.
///
/// The tests are listed under a module named after the type: `EdgeTest::test_loop` becomes
/// `edge_test::test_loop`. A second block for the same type names a module of its own, as in
/// `#[runit::suite(more_edges)]`.
#[proc_macro_attribute]
pub fn suite(args: TokenStream, item: TokenStream) -> TokenStream {
    let block = match parse::block(item.clone().into()) {
        Ok(block) => block,
        Err(error) => return beside(item, error),
    };
    // The user's code is emitted even beside an error, so that the error causes no others.
    let mut output = match valid::suite(args.into(), &block) {
        Ok(suite) => expand::registration(&suite),
        Err(error) => expand::refusal(error),
    };
    output.extend(expand::methods(block));
    output.into()
}

/// Lets a struct or an enum, even a recursive one, be the parameter of a test.
#[proc_macro_derive(Generate)]
pub fn generate(item: TokenStream) -> TokenStream {
    syn::parse(item)
        .and_then(derive::generate)
        .unwrap_or_else(syn::Error::into_compile_error)
        .into()
}

/// Makes a function record its branches for `runit::evolve`, and changes nothing else that it does.
///
/// On an `impl`, a trait or a module, it traces each function inside that is not `const`.
#[cfg(feature = "evolve")]
#[proc_macro_attribute]
pub fn trace(_: TokenStream, item: TokenStream) -> TokenStream {
    match trace::attribute(item.clone().into()) {
        Ok(traced) => traced.into(),
        Err(error) => beside(item, error),
    }
}

/// Keeps the user's item, so that the error causes no others.
fn beside(item: TokenStream, error: syn::Error) -> TokenStream {
    item.into_iter()
        .chain(TokenStream::from(error.into_compile_error()))
        .collect()
}
