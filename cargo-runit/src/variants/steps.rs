//! The count by which an endless loop ends, at the same point on any machine.

use syn::visit_mut::{self, VisitMut};
use syn::{Block, Expr, ImplItemFn, parse_quote};

/// Counts each call and each turn of a loop, except where the compiler runs the code.
pub struct Steps;

impl Steps {
    pub fn count(&self, block: &mut Block) {
        block
            .stmts
            .insert(0, parse_quote!(__runit_runtime::step();));
    }
}

impl VisitMut for Steps {
    fn visit_impl_item_fn_mut(&mut self, function: &mut ImplItemFn) {
        if function.sig.constness.is_none() {
            self.visit_block_mut(&mut function.block);
            self.count(&mut function.block);
        }
    }

    fn visit_item_mut(&mut self, item: &mut syn::Item) {
        match item {
            syn::Item::Fn(function) if function.sig.constness.is_none() => {
                self.visit_block_mut(&mut function.block);
                self.count(&mut function.block);
            }
            _ => {}
        }
    }

    fn visit_type_mut(&mut self, _: &mut syn::Type) {}

    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        if matches!(expr, Expr::Const(_)) {
            return;
        }
        visit_mut::visit_expr_mut(self, expr);
        match expr {
            Expr::Loop(turn) => self.count(&mut turn.body),
            Expr::While(turn) => self.count(&mut turn.body),
            Expr::ForLoop(turn) => self.count(&mut turn.body),
            Expr::Closure(closure) => match &mut *closure.body {
                Expr::Block(body) => self.count(&mut body.block),
                body => *body = parse_quote!((__runit_runtime::step(), #body).1),
            },
            _ => {}
        }
    }
}
