//! A journey as a page of Markdown that also reads well unrendered.

use crate::Journey;

impl Journey {
    pub fn manual(&self) -> String {
        let Self { id, title, summary, approval, .. } = self;
        let steps = self.steps.iter().zip(1..).map(|(step, number)| {
            let remark = if step.optional { " (if needed)" } else { "" };
            format!("{number}. {}{remark}\n", step.title)
        });
        let branches = self.branches.iter().map(|branch| {
            let commands = branch.commands.iter().map(|command| format!("    {command}\n"));
            let fallback = branch.fallback.iter().map(|text| format!("\n{text}\n"));
            format!("\nTo {}:\n\n{}", branch.goal, commands.chain(fallback).collect::<String>())
        });
        let sections = [
            ("Steps", steps.collect()),
            (
                "Commands",
                format!("Words in capitals stand for values.\n{}", branches.collect::<String>()),
            ),
            ("Near misses", bullets(&self.near_misses)),
            ("Evidence", bullets(&self.evidence)),
            ("Approval", format!("{approval}\n")),
            ("Recovery", bullets(&self.recovery)),
        ];
        let body = sections.map(|(heading, text)| format!("\n## {heading}\n\n{text}")).concat();
        format!("# {title}\n\n`{id}`\n\n{summary}\n{body}")
    }
}

fn bullets(lines: &[String]) -> String {
    lines.iter().map(|line| format!("- {line}\n")).collect()
}
