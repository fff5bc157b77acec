//! Follows a crate's `mod` declarations, and lists the functions that are not part of its tests.

use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use fs_err as fs;
use quote::ToTokens;
use syn::spanned::Spanned;
use syn::{
    Attribute, Block, Expr, ImplItem, Item, ItemImpl, Lit, Meta, Signature, TraitItem, Type,
    Visibility,
};

use crate::tokens::{compact, is_for_tests};

#[derive(Default)]
pub struct Sources {
    pub files: Vec<Source>,
    pub functions: Vec<Function>,
    pub constants: Vec<Constant>,
    /// Each struct and enum, with its module.
    pub types: Vec<(Item, Module)>,
}

pub struct Source {
    pub path: PathBuf,
    pub text: String,
}

#[derive(Clone)]
pub struct Module {
    pub path: Vec<String>,
    /// Whether another crate can name it.
    pub is_public: bool,
    /// Whether it is written in braces, not in a file of its own.
    pub is_inline: bool,
    marks: Marks,
}

/// What the attributes on an item, and on those around it, say of it.
#[derive(Clone, Copy, Default)]
pub struct Marks {
    pub is_conditional: bool,
    /// By `#[mutants::skip]`.
    pub is_skipped: bool,
}

/// A `const` or a `static`.
pub struct Constant {
    pub file: usize,
    pub name: String,
    pub value: Expr,
    pub is_conditional: bool,
}

pub struct Function {
    pub marks: Marks,
    /// Its place in `files`.
    pub file: usize,
    pub module: Module,
    /// The `impl` that it is in, emptied.
    pub owner: Option<ItemImpl>,
    /// The trait whose default it is.
    pub in_trait: Option<String>,
    pub is_public: bool,
    pub attributes: Vec<Attribute>,
    pub signature: Signature,
    pub body: Block,
    pub bytes: Range<usize>,
    /// The end of the outermost item that holds it, in its module.
    pub item_end: usize,
}

fn is_public(visibility: &Visibility) -> bool {
    matches!(visibility, Visibility::Public(_))
}

impl Marks {
    fn and(self, attributes: &[Attribute]) -> Marks {
        let says_skip = |attribute: &Attribute| compact(&attribute.meta).contains("mutants::skip");
        Marks {
            is_conditional: self.is_conditional
                || attributes.iter().any(|it| it.path().is_ident("cfg")),
            is_skipped: self.is_skipped || attributes.iter().any(says_skip),
        }
    }
}

impl Function {
    pub fn owner_name(&self) -> Option<String> {
        match self.owner.as_ref().map(|owner| &*owner.self_ty) {
            Some(Type::Path(ty)) => ty.path.segments.last().map(|last| last.ident.to_string()),
            Some(other) => Some(other.to_token_stream().to_string().replace(' ', "")),
            None => self.in_trait.clone(),
        }
    }

    /// As in `Graph::add_edge`.
    pub fn name(&self) -> String {
        let own = self.signature.ident.to_string();
        self.owner_name()
            .map_or(own.clone(), |owner| format!("{owner}::{own}"))
    }
}

impl Sources {
    pub fn of_crate(root: &Path) -> Result<Sources> {
        let mut sources = Sources::default();
        let module = Module {
            path: Vec::new(),
            is_public: true,
            is_inline: false,
            marks: Marks::default(),
        };
        sources.read(root, root.parent().unwrap_or(root), &module)?;
        Ok(sources)
    }

    /// `folder` holds its child modules.
    fn read(&mut self, path: &Path, folder: &Path, module: &Module) -> Result<()> {
        let canonical = fs::canonicalize(path)?;
        if self.files.iter().any(|file| file.path == canonical) {
            return Ok(());
        }
        // The parser leaves these out when it counts bytes.
        let mut text = fs::read_to_string(path)?
            .trim_start_matches('\u{feff}')
            .to_owned();
        if text.starts_with("#!/") {
            text.replace_range(..2, "//");
        }
        let syntax = syn::parse_file(&text).map_err(|error| {
            anyhow!("{}:{}: {error}", path.display(), error.span().start().line)
        })?;
        self.files.push(Source {
            path: canonical,
            text,
        });
        match is_for_tests(&syntax.attrs) {
            true => Ok(()),
            false => {
                let module = Module {
                    marks: module.marks.and(&syntax.attrs),
                    ..module.clone()
                };
                self.add(
                    syntax.items,
                    self.files.len() - 1,
                    [path.parent().unwrap_or(path), folder],
                    &module,
                )
            }
        }
    }

    /// `folders` are where a `#[path]` starts, and where other child modules are.
    fn add(
        &mut self,
        items: Vec<Item>,
        file: usize,
        folders: [&Path; 2],
        module: &Module,
    ) -> Result<()> {
        for item in items {
            let item_end = item.span().byte_range().end;
            let function = |bytes: &dyn Spanned,
                            attributes: &[Attribute],
                            is_public,
                            signature: &Signature,
                            body: &Block| {
                (!is_for_tests(attributes)).then(|| Function {
                    marks: module.marks.and(attributes),
                    file,
                    module: module.clone(),
                    owner: None,
                    in_trait: None,
                    is_public,
                    attributes: attributes.to_vec(),
                    signature: signature.clone(),
                    body: body.clone(),
                    bytes: bytes.span().byte_range(),
                    item_end,
                })
            };
            match item {
                Item::Fn(it) => self.functions.extend(function(
                    &it,
                    &it.attrs,
                    is_public(&it.vis),
                    &it.sig,
                    &it.block,
                )),
                Item::Impl(mut block) if !is_for_tests(&block.attrs) => {
                    for item in std::mem::take(&mut block.items) {
                        if let ImplItem::Const(it) = &item {
                            self.add_constant(
                                file,
                                module.marks.and(&block.attrs),
                                &it.attrs,
                                &it.ident,
                                &it.expr,
                            );
                        }
                        let ImplItem::Fn(it) = item else { continue };
                        let own = function(
                            &it,
                            &it.attrs,
                            is_public(&it.vis) || block.trait_.is_some(),
                            &it.sig,
                            &it.block,
                        );
                        self.functions.extend(own.map(|own| Function {
                            owner: Some(block.clone()),
                            marks: own.marks.and(&block.attrs),
                            ..own
                        }));
                    }
                }
                Item::Trait(block) if !is_for_tests(&block.attrs) => {
                    for item in &block.items {
                        let TraitItem::Fn(it) = item else { continue };
                        let own = it
                            .default
                            .as_ref()
                            .and_then(|body| function(it, &it.attrs, false, &it.sig, body));
                        self.functions.extend(own.map(|own| Function {
                            in_trait: Some(block.ident.to_string()),
                            marks: own.marks.and(&block.attrs),
                            ..own
                        }));
                    }
                }
                Item::Const(it) => {
                    self.add_constant(file, module.marks, &it.attrs, &it.ident, &it.expr)
                }
                Item::Static(it) => {
                    self.add_constant(file, module.marks, &it.attrs, &it.ident, &it.expr)
                }
                Item::Struct(_) | Item::Enum(_) => self.types.push((item, module.clone())),
                Item::Mod(child) if !is_for_tests(&child.attrs) => {
                    self.add_module(child, file, folders, module)?
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn add_constant(
        &mut self,
        file: usize,
        marks: Marks,
        attributes: &[Attribute],
        name: &syn::Ident,
        value: &Expr,
    ) {
        let Marks {
            is_conditional,
            is_skipped,
        } = marks.and(attributes);
        if !is_skipped && !is_for_tests(attributes) && name != "_" {
            self.constants.push(Constant {
                file,
                name: name.to_string(),
                value: value.clone(),
                is_conditional,
            });
        }
    }

    fn add_module(
        &mut self,
        child: syn::ItemMod,
        file: usize,
        folders: [&Path; 2],
        parent: &Module,
    ) -> Result<()> {
        let name = child.ident.to_string();
        let module = Module {
            path: [&parent.path[..], std::slice::from_ref(&name)].concat(),
            is_public: parent.is_public && is_public(&child.vis),
            is_inline: child.content.is_some(),
            marks: parent.marks.and(&child.attrs),
        };
        let named = child
            .attrs
            .iter()
            .find_map(|attribute| match &attribute.meta {
                Meta::NameValue(pair) if pair.path.is_ident("path") => match &pair.value {
                    Expr::Lit(syn::ExprLit {
                        lit: Lit::Str(path),
                        ..
                    }) => Some(folders[0].join(path.value())),
                    _ => None,
                },
                _ => None,
            });
        let folder = folders[1].join(name.trim_start_matches("r#"));
        match (child.content, named) {
            (Some((_, items)), named) => self.add(
                items,
                file,
                [named.as_ref().unwrap_or(&folder); 2].map(PathBuf::as_path),
                &module,
            ),
            (None, Some(path)) if path.is_file() => {
                self.read(&path, path.parent().unwrap_or(&path), &module)
            }
            // One that is missing is for another platform.
            (None, _) => {
                let found = [folder.with_extension("rs"), folder.join("mod.rs")]
                    .into_iter()
                    .find(|path| path.is_file());
                found.map_or(Ok(()), |path| self.read(&path, &folder, &module))
            }
        }
    }
}
