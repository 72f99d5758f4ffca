//! The changed words of two texts.

use carrel_prose::diff::{Grain, spans};
use proptest::{prelude::*, test_runner::RngSeed};

use crate::rules::spans_are_whole;

fn changed(old: &str, new: &str, grain: Grain) -> [Vec<String>; 2] {
    let (old, new) = spans(old, new, grain);
    [old, new]
        .map(|side| side.into_iter().filter(|span| span.changed).map(|span| span.text).collect())
}

#[test]
fn only_what_changed_is_marked() {
    assert_eq!(
        changed("Soil after a long drought", "Soil after two short drought", Grain::Word),
        [["a long"], ["two short"]]
    );
    assert_eq!(
        changed("湿地土壤微生物群落研究", "湿地土壤微生物群洛研究", Grain::Word),
        [["落"], ["洛"]]
    );
    assert_eq!(changed("データベース", "データペース", Grain::Word), [["ベ"], ["ペ"]]);
    assert_eq!(changed("10.5555/soil.2021", "10.5555/soil.2027", Grain::Character), [["1"], ["7"]]);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn each_side_is_whole_and_the_unmarked_parts_agree(old in "[ab 湿ア\n.é🌱]{0,40}", new in "[ab 湿ア\n.é🌱]{0,40}") {
        spans_are_whole(&old, &new, Grain::Word);
    }
}
