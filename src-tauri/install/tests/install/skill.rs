//! The user's own text in an installed skill.

use carrel_install::Status;
use fastrand::Rng;

use super::*;

const SKILL: &str = ".claude/skills/carrel/SKILL.md";
const CLIENT: Client = Client::Claude;
const EARLIER: [&str; 2] =
    [include_str!("../../src/earlier/0.1.0.md"), include_str!("../../src/earlier/0.2.0.md")];

fn wording() -> String {
    include_str!("../../src/SKILL.md").replace("{agent}", CLIENT.id())
}

#[test]
fn own_lines_outlive_update_and_disconnect_whichever_release_installed_the_skill() {
    for seed in 0..60 {
        let (mut rng, user) = (Rng::with_seed(seed), User::new());
        let installed =
            [EARLIER[0], EARLIER[1], &wording()][rng.usize(..3)].replace("{agent}", "claude");
        let ending = if rng.bool() { "\n" } else { "\r\n" };
        let mut lines: Vec<_> = installed.lines().map(|line| format!("{line}{ending}")).collect();
        let body = lines.iter().rposition(|line| line.trim_end() == "---").unwrap() + 1;
        for n in 0..rng.u8(..4) {
            lines.insert(rng.usize(body..=lines.len()), format!("Mine: 苔 {n}{ending}"));
        }
        let is_own = |line: &&str| line.starts_with("Mine:");
        let text = lines.concat();
        let own: String = text.split_inclusive('\n').filter(is_own).collect();
        let skill = user.path(SKILL);
        write(&skill, &text);
        assert_ne!(user.site.status(CLIENT), Status::Absent);

        if rng.bool() {
            user.set_up(CLIENT);
            assert_eq!(user.site.status(CLIENT), Status::Ready, "seed {seed}");
            let updated = read(&skill);
            let (theirs, ours): (String, String) = updated.split_inclusive('\n').partition(is_own);
            assert_eq!((&theirs, ours), (&own, wording().replace('\n', ending)), "seed {seed}");
        }
        user.disconnect(CLIENT);
        assert_eq!(user.site.status(CLIENT), Status::Absent, "seed {seed}");
        assert_eq!(fs::read_to_string(&skill).unwrap_or_default(), own, "seed {seed}");
        assert_eq!(skill.parent().unwrap().exists(), !own.is_empty());
    }
}

#[test]
fn a_wording_that_only_the_receipt_knows_is_replaced_around_the_users_edits() {
    let user = User::new();
    let (skill, receipts) = (user.path(SKILL), user.path("data/carrel/clients.json"));
    user.set_up(CLIENT);
    let other = "---\nname: carrel\ndescription: Old.\n---\nA sentence of another release.\nAnd a second one.\n";
    let mut recorded: serde_json::Value = serde_json::from_str(&read(&receipts)).unwrap();
    recorded["files"][skill.to_str().unwrap()]["wording"] = other.into();
    write(&receipts, recorded.to_string());
    write(&skill, other.replace("Old.", "Mine.").replace("second one", "second one, as I like it"));
    assert_eq!(user.site.status(CLIENT), Status::Outdated);

    user.set_up(CLIENT);
    let updated = read(&skill);
    assert!(updated.contains("description: Mine.\n") && updated.contains("as I like it"));
    assert!(!updated.contains("another release"), "{updated}");
    assert_eq!(updated.matches("\ndescription:").count(), 1);
    let mut ours = wording();
    ours = ours.split_off(ours.find("\n---\n").unwrap());
    assert!(updated.replace("And a second one, as I like it.\n", "").ends_with(&ours), "{updated}");
}

#[test]
fn text_that_disconnect_kept_is_there_after_the_next_set_up() {
    let user = User::new();
    let skill = user.path(SKILL);
    user.set_up(CLIENT);
    write(&skill, wording() + "Tag in British English.\n");
    assert_eq!(user.site.status(CLIENT), Status::Ready);
    user.disconnect(CLIENT);
    user.set_up(CLIENT);
    assert_eq!(read(&skill), wording() + "Tag in British English.\n");
}

#[test]
fn a_skill_that_the_user_wrote_comes_back_whole() {
    let user = User::new();
    write(&user.path(SKILL), "---\nname: carrel\ndescription: Mine.\n---\n\nAsk first.");
    let before = user.tree();
    user.disconnect(CLIENT);
    user.set_up(CLIENT);
    assert!(read(&user.path(SKILL)).ends_with("\nAsk first."));
    user.disconnect(CLIENT);
    assert_eq!(user.tree(), before);
}
