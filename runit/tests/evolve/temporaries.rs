//! Traced code drops each value when plain code does.

twins! { conditions_drop_before_the_body:
    pub fn run(a: u8, b: u8) -> bool {
        if Noisy::new(a).get() < Noisy::new(b).get() || Noisy::new(a + 10).get() == 13 {
            note("then");
        }
        let mut n = 0;
        while Noisy::new(n).get() < a { n += note(1) }
        note(Noisy::new(a).get() > 2 && Noisy::new(b).get() > 2)
    }
}

twins! { compared_values_last_to_the_end_of_the_statement:
    pub fn run(a: u8, b: u8) -> (bool, u8) {
        let first = (Noisy::new(a) < Noisy::new(b), note("after")).0;
        let second = (Noisy::new(a).get() == Noisy::new(b).get(), note("after")).0;
        let _local = Noisy::new(20);
        (first != second, Noisy::new(a).get())
    }
}

twins! { scrutinees_last_through_the_body:
    pub fn run(a: u8, b: u8) {
        if let Some(n) = Noisy::new(a).odd() { note(n); } else { note("else"); }
        if let Some(n) = Noisy::new(a).odd() && Noisy::new(b).get() > n { note("chain"); }
        match Noisy::new(b).odd() {
            Some(n) if Noisy::new(n).get() > 3 => note(Noisy::new(9).get()),
            _ => note(0),
        };
        for n in 0..Noisy::new(a).get() { note(n); }
        let mut n = b;
        while let Some(odd) = Noisy::new(n).odd() { n = note(odd) + 1 }
    }
}

twins! { early_returns_drop_in_order:
    fn inner(_: Noisy, _named: Noisy, a: u8, b: u8) -> Option<u8> {
        let _first = Noisy::new(30);
        let n = Noisy::new(a).odd()? + note(1);
        let Some(m) = Noisy::new(b).odd() else { note("else"); return None };
        let (kept, 1..) = (&Noisy::new(n), m - 1) else { return None };
        Some(note(kept.get()))
    }
    pub fn run(a: u8, b: u8) -> Option<u8> { inner(Noisy::new(40), Noisy::new(41), a, b) }
}

twins! { a_cell_is_free_when_it_was:
    use std::cell::RefCell;
    pub fn run(a: u8, b: u8) -> bool {
        let cell = RefCell::new(vec![a]);
        while cell.borrow().len() < b.into() { cell.borrow_mut().push(b) }
        if cell.borrow()[0] > 2 && cell.borrow_mut().pop().is_some() { cell.borrow_mut().push(1) }
        if let Some(7) = cell.borrow().last() { note(7); } else { cell.borrow_mut().push(2) }
        note(&cell);
        cell.borrow().len() > 3
    }
}
