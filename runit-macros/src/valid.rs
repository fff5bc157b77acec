//! Refuses each misuse of `#[suite]` with a message that says the fix.

use proc_macro2::{Span, TokenStream};
use syn::ext::IdentExt;
use syn::{
    Attribute, Error, Expr, FnArg, Ident, PatType, ReceiverKind, Result, ReturnType, Safety, Type,
};

use crate::marks::{self, RUNNER_ATTRIBUTES};
use crate::parse::{Block, Method};

/// A block that can be registered as it stands.
pub struct Suite<'a> {
    pub ty: &'a Type,
    pub module: Ident,
    pub tests: Vec<Test<'a>>,
    pub serial: bool,
    /// `setup_suite` and `teardown_suite`.
    pub hooks: [Option<&'a Method>; 2],
}

pub struct Test<'a> {
    pub name: &'a Ident,
    pub cfgs: Vec<&'a Attribute>,
    pub ignore: Option<&'a Attribute>,
    pub returns: Option<&'a Type>,
    /// A test with any is a property, unless it has rows.
    pub parameters: Vec<&'a PatType>,
    pub cases: Option<Expr>,
    pub rows: Vec<Vec<Expr>>,
    /// In nanoseconds.
    pub timeout: Option<u64>,
    pub expected_panic: Option<String>,
    pub is_async: bool,
}

pub fn suite(args: TokenStream, block: &Block) -> Result<Suite<'_>> {
    let item = &block.item;
    if let Some((path, _)) = &item.trait_ {
        let message =
            "put the tests in a plain `impl` block of their own, and `#[runit::suite]` on that";
        return Err(Error::new_spanned(path, message));
    }
    if !item.generics.params.is_empty() {
        let message = "a suite cannot be generic: name the types, as in `impl MySuite<i32>`";
        return Err(Error::new_spanned(&item.generics, message));
    }
    let mut tests = Vec::new();
    for method in block
        .members
        .iter()
        .filter_map(|member| member.method.as_ref())
    {
        if method
            .signature
            .ident
            .unraw()
            .to_string()
            .starts_with("test")
        {
            tests.push(test(method)?);
        } else {
            helper(method)?;
        }
    }
    if tests.is_empty() {
        let message = "this suite has no tests: add a method whose name begins with `test`";
        return Err(Error::new_spanned(&item.self_ty, message));
    }
    Ok(Suite {
        ty: &item.self_ty,
        module: module(args, &item.self_ty)?,
        tests,
        serial: item.attrs.iter().any(|attr| attr.path().is_ident("serial")),
        hooks: [hook(block, "setup_suite")?, hook(block, "teardown_suite")?],
    })
}

fn module(args: TokenStream, ty: &Type) -> Result<Ident> {
    const FIX: &str = "give a name for the tests' module, as in `#[runit::suite(more_tests)]`";
    if !args.is_empty() {
        return syn::parse2(args.clone()).map_err(|_| Error::new_spanned(args, FIX));
    }
    match ty {
        Type::Group(group) => module(args, &group.elem),
        Type::Path(ty) => {
            let last = &ty.path.segments[ty.path.segments.len() - 1];
            let name = snake_case(&last.ident.unraw().to_string());
            match syn::parse_str::<Ident>(&name) {
                Ok(_) if last.ident != name => Ok(Ident::new(&name, Span::call_site())),
                _ => Err(Error::new_spanned(ty, FIX)),
            }
        }
        _ => Err(Error::new_spanned(ty, FIX)),
    }
}

fn snake_case(name: &str) -> String {
    let letters: Vec<char> = name.chars().collect();
    let mut snake = String::new();
    for (at, letter) in letters.iter().enumerate() {
        let ends_acronym = letters.get(at + 1).is_some_and(|next| next.is_lowercase());
        if letter.is_uppercase()
            && at > 0
            && letters[at - 1] != '_'
            && (!letters[at - 1].is_uppercase() || ends_acronym)
        {
            snake.push('_');
        }
        snake.extend(letter.to_lowercase());
    }
    snake
}

fn test(method: &Method) -> Result<Test<'_>> {
    let signature = &method.signature;
    let name = &signature.ident;
    if let Some(attr) = method.attribute("test") {
        let message = "remove `#[test]`: in a suite, a name that begins with `test` is enough";
        return Err(Error::new_spanned(attr, message));
    }
    if matches!(signature.safety, Safety::Unsafe(_)) {
        let message = "a test cannot be `unsafe`: move that to a block inside it";
        return Err(Error::new_spanned(name, message));
    }
    if signature.generics.lifetimes().count() < signature.generics.params.len() {
        let message = "a test cannot be generic: call a generic helper from one test for each type";
        return Err(Error::new_spanned(&signature.generics, message));
    }
    match signature.inputs.first() {
        Some(FnArg::Receiver(receiver)) if matches!(receiver.kind, ReceiverKind::Reference(..)) => {
        }
        _ => {
            let message = "a test takes `&self` or `&mut self`; a helper needs a name that does not begin with `test`";
            return Err(Error::new_spanned(name, message));
        }
    }
    let parameters: Vec<_> = signature
        .inputs
        .iter()
        .filter_map(|input| {
            if let FnArg::Typed(typed) = input {
                Some(typed)
            } else {
                None
            }
        })
        .collect();
    let rows = marks::rows(method, parameters.len())?;
    if let Some(second) = parameters
        .iter()
        .filter(|parameter| rows.is_empty() && is_source(parameter))
        .nth(1)
    {
        return Err(Error::new_spanned(
            second,
            "take `&mut Source` once, and other parameters by value",
        ));
    }
    Ok(Test {
        name,
        cases: marks::cases(method, !parameters.is_empty() && rows.is_empty())?,
        timeout: marks::timeout(method)?,
        expected_panic: marks::should_panic(method)?,
        is_async: signature.asyncness.is_some(),
        rows,
        parameters,
        cfgs: method
            .attrs
            .iter()
            .filter(|attr| attr.path().is_ident("cfg"))
            .collect(),
        ignore: method.attribute("ignore"),
        returns: match &signature.output {
            ReturnType::Default => None,
            ReturnType::Type(_, ty) => Some(ty),
        },
    })
}

pub fn is_source(parameter: &PatType) -> bool {
    matches!(&*parameter.ty, Type::Reference(reference) if reference.mutability.is_some())
}

fn helper(method: &Method) -> Result<()> {
    let name = &method.signature.ident;
    let word = name.to_string().to_lowercase().replace('_', "");
    let message = if word == "setup" || word == "teardown" {
        format!(
            "this would never be called: move it to the `impl TestSuite for ...` block, as `fn {word}(&mut self)`"
        )
    } else if name == "assert_true" || name == "assert_panics" {
        format!("`{name}` comes with `TestSuite`: remove this method or rename it")
    } else if RUNNER_ATTRIBUTES
        .iter()
        .any(|attr| method.attribute(attr).is_some())
    {
        format!(
            "a test's name begins with `test`: rename this to `test_{name}`; it needs no `#[test]`"
        )
    } else {
        return Ok(());
    };
    Err(Error::new_spanned(name, message))
}

/// The function, if the block has one of this name.
fn hook<'a>(block: &'a Block, name: &str) -> Result<Option<&'a Method>> {
    let mut methods = block
        .members
        .iter()
        .filter_map(|member| member.method.as_ref());
    let Some(method) = methods.find(|method| method.signature.ident == name) else {
        return Ok(None);
    };
    let signature = &method.signature;
    if signature.inputs.is_empty() && matches!(signature.output, ReturnType::Default) {
        return Ok(Some(method));
    }
    let message = format!(
        "write `fn {name}()`: it runs once for all tests, so it has no `self` and returns nothing; keep what they share in a `static`"
    );
    Err(Error::new_spanned(&signature.ident, message))
}
