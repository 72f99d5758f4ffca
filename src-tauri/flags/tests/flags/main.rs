//! Single rows among ordinary siblings. Whole labelled jobs are in the desk's tests.

use carrel_flags::{ChangeKind, kind_of};

use self::jobs::{FIELDS, PIECES, is_judged_the_same_again, judged, judged_rows, row};

mod jobs;
#[path = "../../../../tests/support/seeds.rs"]
mod seeds;
mod works;

/// Each line is `old → new`, and then ` ! ` and the first flag, if it deserves one.
fn expect(field: &str, sibling: (&str, &str), cases: &str) {
    let mut wrong = Vec::new();
    for line in cases.lines().map(str::trim) {
        let (change, expected) = line.split_once(" ! ").unwrap_or((line, ""));
        let (old, new) = change.split_once('→').unwrap();
        let mut changes = vec![sibling; 20];
        changes.push((old.trim(), new.trim()));
        let cautions = judged(field, &changes).rows[20].cautions.clone();
        if cautions.first().and_then(|it| it.flag).map(|it| it.code()).unwrap_or_default()
            != expected
        {
            wrong.push(format!(
                "{line}: {:?}",
                Vec::from_iter(cautions.iter().map(|it| it.text.as_str()))
            ));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn titles() {
    expect("title", ("Soil And Water In Lapland", "Soil and water in Lapland"),
        "SNOW COVER OF THE 21ST CENTURY → Snow cover of the 21st century
        CO2 AND PH IN THE ALPS → CO2 and pH in the Alps
        RETRACTED: Dry Years → Retracted: Dry years
        A REVIEW OF PEAT: New Findings From Many Dry Places → A review of peat: New findings from many dry places
        Co2 Uptake By Dna &amp; Rna → CO<sub>2</sub> uptake by DNA & RNA
        CO<sub>2</sub> In Bogs. → CO₂ in bogs
        K-Means For {GIS} Users → K-means for GIS users
        UEBER DIE GROESSE DER STRASSEN → Über die Größe der Straßen
        Light In Van Der Waals Crystals → Light in van der Waals crystals
        Was Von Uns Bleibt → Was von uns bleibt
        Der In Bayern Lebende Luchs → Der in Bayern lebende Luchs
        BÃ¶den Im Wandel → Böden im Wandel
        smith2020.pdf → Deep roots in dry years
        基于 ＭＯＤＩＳ 的 研究 → 基于MODIS的研究
        晚清<红楼梦>传播 → 晚清《红楼梦》传播
        读<<史记>>札记 → 读《史记》札记
        Errors Of +/-5 Metres → Errors of ±5 metres
        <i>In vitro</i> Roots → <i>In Vitro</i> roots
        粒径<2的土壤 → 粒径2的土壤 ! unlike_siblings
        基于 Google Earth 的研究 → 基于GoogleEarth的研究 ! unlike_siblings
        Roots Of <i>Zea mays</i> → Roots of <i>zea mays</i> ! loses_capitals
        Use Of β-Blockers → Use of Β-blockers ! loses_capitals
        Dry Years (A Review) → Dry years (A review ! malformed
        Advice From The WHO → Advice from the who ! loses_capitals
        CO2 IN DRY YEARS → Co2 in dry years ! loses_capitals
        Low pH Bogs → Low ph bogs ! loses_capitals
        Vitamin D Intake → Vitamin d intake ! loses_capitals
        WORLD WAR II DIARIES → World war ii diaries ! loses_capitals
        Reindeer Of Lapland → Reindeer of lapland ! loses_capitals
        Bogs Of Norway → Bogs of norway ! loses_capitals
        Der Luchs Im Harz → Der Luchs im harz ! loses_capitals
        基于MODIS和GIS的研究 → 基于modis和GIS的研究 ! loses_capitals
        Roots Of <i>Zea</i> → Roots of Zea ! loses_markup
        Über Böden → Ueber Boeden ! loses_accents
        Warming Of 1.5 Degrees → Warming of 15 degrees ! changes_fact
        Fire Does Not Help → Fire does help ! unlike_siblings
        Dogs Bite Men → Men bite dogs ! unlike_siblings
        土壤有机碳研究 → 土壤无机碳研究 ! unlike_siblings
        Does Fire Help? → Does fire help ! unlike_siblings
        Fire: A Long History Of Burning Things → Fire ! shortened
        Deep Roots In Dry Years → Medieval trade routes ! rewrite
        Dry Years → ! emptied");
}

#[test]
fn a_capital_elsewhere_does_not_make_a_name() {
    let is_flagged = |elsewhere, old, new| {
        let changes = [("", elsewhere), ("", elsewhere), (old, new)];
        !judged("title", &changes).rows[2].cautions.is_empty()
    };
    assert!(!is_flagged(
        "Low levels of Vitamin D in winter",
        "Lack Of Vitamin D",
        "Lack of vitamin D"
    ));
    assert!(!is_flagged("Wirkung der Säure", "Wald Und Saure Böden", "Wald und saure Böden"));
    assert!(is_flagged(
        "Wald der Schwäbischen Alb",
        "Die Schwäbischen Alb",
        "Die schwäbischen Alb"
    ));
}

/// Each item has a title, loses a tag and gains some. Answers the flags of each item's removal.
fn retagged(items: &[(&str, &str, &[&str])]) -> Vec<String> {
    let rows = items.iter().enumerate().flat_map(|(n, (_, old, new))| {
        [row(n, "tag", "-", old)].into_iter().chain(new.iter().map(move |it| row(n, "tag", "", it)))
    });
    let proposal = judged_rows(&Vec::from_iter(items.iter().map(|it| it.0)), rows.collect());
    let removals = proposal.rows.iter().filter(|row| row.edit.shown().1.is_absent());
    removals
        .map(|row| row.cautions.iter().filter_map(|it| it.flag).map(|it| it.code()).collect())
        .collect()
}

#[test]
fn a_tag_is_not_merged_into_one_that_means_something_else() {
    for (title, old, new, expected) in [
        ("", "1型糖尿病", "2型糖尿病", "changes_fact"),
        ("", "Type I diabetes", "type 2 diabetes mellitus", "changes_fact"),
        ("", "hepatitis B", "hepatitis C", "changes_fact"),
        ("", "PM10", "PM2.5", "changes_fact"),
        ("", "unsupervised learning", "supervised learning", "changes_fact"),
        ("Tidal volume (ML) in infants", "ML", "machine learning", "changes_fact"),
        ("Machine-learned (ML) maps", "ML", "machine learning", ""),
        ("机器学习(ML)综述", "ML", "machine learning", ""),
        ("", "II型糖尿病", "2型糖尿病", ""),
        ("", "二型糖尿病", "2型糖尿病", ""),
        ("", "2019-nCoV", "COVID-19", ""),
    ] {
        let (mut items, added) = (vec![("", "Soils", &["soil"][..]); 20], [new]);
        items.push((title, old, &added));
        assert_eq!(retagged(&items)[20], expected, "{old}");
    }
}

#[test]
fn a_name_that_other_rows_leave_whole_is_not_split() {
    let mut changes = vec![("Ada Okafor|Blue Marble", "Okafor, Ada|Blue Marble"); 20];
    changes.push(("Blue Marble", "Marble, Blue"));
    assert_eq!(judged("creators", &changes).ids_where(|row| !row.cautions.is_empty()), [20]);
}

#[test]
fn creators() {
    expect(
        "creators",
        ("OKAFOR, ADA", "Okafor, Ada"),
        "Smith JK|Li X → Smith, J. K.|Li, X.
        SMITH JK → Smith, J. K.
        HASSAN AL-AMIN → Al-Amin, Hassan
        梁红霞（通讯作者） → 梁红霞
        Ada Okafor,Jan Lee → Okafor, Ada|Lee, Jan
        Ada Okafor,Jan Lee,Mira Patel → Okafor, Ada|Lee, Jan|Patel, Mira
        Smith, J. → Smith, John A.
        Smith, J.K. → Smith, J. K.
        Berg, Piet van der → van der Berg, Piet
        Mueller, Juergen → Müller, Jürgen
        MÃ¼ller, Anna → Müller, Anna
        Prof. Dr. Anna Lang (Hrsg.) → Lang, Anna
        Ada Okafor and Jan Lee|et al. → Okafor, Ada|Lee, Jan|Patel, Mira
        Organization, World Health → World Health Organization
        王伟，欧阳娜 → 王, 伟|欧阳, 娜
        伟, 王 → 王, 伟
        Wang Xiao-Ming → Wang, Xiaoming
        Lee, Jan|Lee, Jan → Lee, Jan
        Guy Deutscher|Smith DR → Deutscher, Guy|Smith, DR
        Deutscher Wetterdienst → Wetterdienst, Deutscher ! changes_creator
        Doctors for Africa → Africa, Doctors for ! changes_creator
        Prof. Dr. Ulrich Brandt → Brandt, Dr. Ulrich ! changes_creator
        王伟主编 → 王, 伟主编 ! changes_creator
        Anna Lang1 → Lang1, Anna ! changes_creator
        Lee, Jan|Lee, Joy → Lee, Jan ! changes_creator
        王, 伟|王, 娜 → 王, 伟 ! changes_creator
        Lee, Jan|Patel, Mira → Patel, Mira|Lee, Jan ! changes_creator
        Lee, Jan → Jan, Lee ! changes_creator
        Smith, John → Smith, James ! changes_creator
        Smith, John → Smith, J. ! changes_creator
        Smith, J. → Smith, Karl ! changes_creator
        García Márquez, Gabriel → Márquez, Gabriel García ! changes_creator
        欧阳娜 → 欧, 阳娜 ! changes_creator
        王小明 → 王, 晓明 ! changes_creator
        王小明 → 王, 小 ! changes_creator
        World Health Organization → Organization, World Health ! changes_creator
        MCDONALD, ANN → Mcdonald, Ann ! loses_capitals
        MÜLLER, ANNA → Muller, Anna ! loses_accents",
    );
}

#[test]
fn a_name_may_change_its_script_where_the_job_does() {
    expect("creators", ("劉偉", "刘伟"), "吳麗娟 → 吴丽娟\n吳麗娟 → 吴丽华 ! changes_creator");
    expect("creators", ("王 伟", "王伟"), "吳麗娟 → 吴丽娟 ! changes_creator");
}

#[test]
fn a_word_in_capitals_is_no_acronym_where_the_rest_write_it_as_a_name() {
    let cases = "LINUX集群的能耗 → Linux集群的能耗\n基于NASA数据的研究 → 基于Nasa数据的研究 ! loses_capitals";
    expect("title", ("基于linux的调度", "基于Linux的调度"), cases);
}

#[test]
fn dates() {
    expect(
        "date",
        ("25/03/2019", "2019-03-25"),
        "5. März 2019 → 2019-03-05
        2018 Nov 19 → 2018-11-19
        March 3rd, 2019 → 2019-03-03
        03/04/2020 → 2020-04-03
        Spring 2019 → 2019-03
        Jan-Feb 2019 → 2019-01
        2019/20 → 2019
        12.03.98 → 1998-03-12
        二〇一九年十二月二十一日 → 2019-12-21
        令和元年5月 → 2019-05
        2019年第3期 → 2019
        Tue, 05 Mar 2019 10:11:12 GMT → 2019-03-05
        2019-03-00 → 2019-03
        2011/2012 → 2011
        2011/12 → 2011
        3-5 March 2019 → 2019-03-03
        2019年3月5日 星期二 → 2019-03-05
        MCMXCVIII → 1998
        2011/2012 → 2011-12 ! changes_fact
        2018年第6期 → 2018-06 ! changes_fact
        Heft 3, 2018 → 2018-03 ! changes_fact
        Spring 2019 → 2019-03-21 ! changes_fact
        Jan-Feb 2019 → 2019-06 ! changes_fact
        o. J. → 2026-01-01 ! changes_fact
        in press → 2024 ! changes_fact
        03/04/2020 → 2020-03-04 ! changes_fact
        05.03.2019 → 2019-05-03 ! changes_fact
        民国108年 → 2018 ! changes_fact
        2019 → 2019-01-01 ! changes_fact
        5 March 2019 → 2019 ! changes_fact
        28 Feb 2019 → 2019-02-29 ! malformed
        → 2091 ! malformed",
    );
}

#[test]
fn identifiers_and_pages() {
    expect("DOI", ("doi:10.5555/a", "10.5555/a"),
        "https://doi.org/10.1002/(SICI)1099-1085(199905)13:7<1::AID>3.0.CO;2-# → 10.1002/(SICI)1099-1085(199905)13:7<1::AID>3.0.CO;2-#
        https://doi.org/10.5555%2FAB.1?x=1 → 10.5555/ab.1
        10.5555/ ab.1 → 10.5555/ab.1
        １０．５５５５／ab–1 → 10.5555/ab-1
        doi:10.5555/ab.12 → 10.5555/ab.21 ! changes_fact
        doi:10.5555/ab-1 → 10.5555/ab.1 ! changes_fact
        → 10.5555/ab(1 ! malformed
        → 10.55/ab ! malformed
        → https://doi.org/10.5555/ab ! malformed");
    expect(
        "ISBN",
        ("9780262033848", "978-0-262-03384-8"),
        "ISBN 0-306-40615-2 (pbk.) → 978-0-306-40615-7
        → 978-0-306-40615-8 ! malformed
        0306406152 → 978-0-262-03384-8 ! others_value",
    );
    expect(
        "pages",
        ("1-9", "1–9"),
        "pp. 123-9 → 123–129
        123-129 → 123–192 ! changes_fact
        → 229–211 ! malformed",
    );
}

#[test]
fn what_a_whole_job_does_is_not_flagged() {
    for (field, old, new) in [
        ("url", "https://example.org", ""),
        ("date", "2019", "2020"),
        ("title", "<i>Zea</i> roots", "Zea roots"),
        ("extra", "ZSCC: 12", ""),
    ] {
        assert!(
            judged(field, &[(old, new); 30]).rows.iter().all(|row| row.cautions.is_empty()),
            "{field}"
        );
    }
}

#[test]
fn rows_are_sorted_into_kinds() {
    let changes = [
        ("A B", "a b"),
        ("a  b", "a b"),
        ("A b.", "a b"),
        ("a b", "a c"),
        ("", "a"),
        ("a", ""),
        ("a", "a"),
    ];
    let proposal = judged("title", &changes);
    let kinds: Vec<_> = proposal.rows.iter().map(|row| kind_of(proposal.card(row), row)).collect();
    use ChangeKind::*;
    assert_eq!(kinds, [Case, Spacing, Punctuation, Words, Fill, Empty, Unchanged]);
    assert_eq!(Case.counted(386), "386 change only case");
}

#[test]
fn any_text_is_judged_and_judged_the_same_again() {
    let pieces: Vec<_> = PIECES.split('~').collect();
    for seed in seeds::seeds(0..20) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut text =
            || (0..rng.usize(..7)).map(|_| pieces[rng.usize(..pieces.len())]).collect::<String>();
        let texts: Vec<_> = (0..60)
            .map(|_| text())
            .flat_map(|it| [(it.to_uppercase(), it.clone()), (it.chars().rev().collect(), it)])
            .collect();
        let changes: Vec<_> = texts.iter().map(|(old, new)| (&**old, &**new)).collect();
        FIELDS.iter().for_each(|field| is_judged_the_same_again(field, &changes));
    }
}

#[test]
fn half_of_a_replacement_is_flagged() {
    let flags = retagged(&[
        ("", "GW", &["warming"]),
        ("", "GW", &["warming"]),
        ("", "GW", &["warming"]),
        ("", "GW", &[]),
    ]);
    assert_eq!(flags, ["", "", "", "unpaired"]);
}
