//! Ranks a poker hand. A card is `13 * suit + rank`, from rank 0 for a two to 12 for an ace.

/// Narrowest: `[8, 9, 10, 11, 12]` is a royal flush, and `[0, 13, 26, 39, 1]` four of a kind.
#[cfg_attr(feature = "traced", runit::trace)]
pub fn subject(cards: Vec<u8>) -> Result<&'static str, &'static str> {
    if cards.len() != 5 {
        return Err("not five cards");
    }
    let (mut counts, mut pairs, mut low, mut high) = ([0; 13], 0, 12, 0);
    for (index, &card) in cards.iter().enumerate() {
        if card >= 52 {
            return Err("not a card");
        }
        if cards[..index].contains(&card) {
            return Err("a card twice");
        }
        let rank = usize::from(card % 13);
        pairs += counts[rank];
        counts[rank] += 1;
        (low, high) = (rank.min(low), rank.max(high));
    }
    let flush = cards.iter().all(|card| card / 13 == cards[0] / 13);
    match pairs {
        6 => Ok("four of a kind"),
        4 => Ok("full house"),
        3 => Ok("three of a kind"),
        2 => Ok("two pairs"),
        1 => Ok("a pair"),
        _ if high - low == 4 => {
            if !flush {
                Ok("straight")
            } else if high == 12 {
                Ok("royal flush")
            } else {
                Ok("straight flush")
            }
        }
        _ if flush => Ok("flush"),
        _ => Ok("high card"),
    }
}
