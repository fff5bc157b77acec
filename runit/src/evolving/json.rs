//! A search's report, as the command reads it.

use json_write::ToJsonValue;
use runit_gen::evolve::{Branch, Case, Ending, Report};

fn list(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", items.collect::<Vec<_>>().join(","))
}

/// `crashed` are the inputs that the search was told to avoid.
pub fn json(report: &Report, crashed: impl Iterator<Item = Vec<String>>) -> String {
    let crashed = list(crashed.map(|input| input.to_json_value()));
    let branch = |Branch {
                      function,
                      file,
                      line,
                      label,
                      is_condition,
                      reached_at,
                      inputs,
                  }: &Branch| {
        let [function, file, label] = [function, file, label].map(|text| text.to_json_value());
        let reached_at = reached_at.to_json_value();
        format!(
            r#"{{"function":{function},"file":{file},"line":{line},"label":{label},"condition":{is_condition},"reached_at":{reached_at},"inputs":{inputs}}}"#
        )
    };
    let case = |case: &Case| {
        let ending = match &case.ending {
            Ending::Returned(text) => format!(r#"{{"Returned":{}}}"#, text.to_json_value()),
            Ending::Panicked(text) => format!(r#"{{"Panicked":{}}}"#, text.to_json_value()),
            other => format!(r#""{other:?}""#),
        };
        let code = list(
            case.code
                .iter()
                .map(|(code, choices)| format!(r#"[{},"{choices:?}"]"#, code.to_json_value())),
        );
        let (input, branch) = (
            case.input.to_json_value(),
            case.branch.map(|at| at as u64).to_json_value(),
        );
        format!(r#"{{"input":{input},"ending":{ending},"branch":{branch},"code":{code}}}"#)
    };
    let [cases, findings] =
        [&report.cases, &report.findings].map(|cases| list(cases.iter().map(case)));
    let (
        Report {
            complexity,
            executions,
            ..
        },
        branches,
    ) = (report, list(report.branches.iter().map(branch)));
    format!(
        r#"{{"complexity":{complexity},"executions":{executions},"branches":{branches},"cases":{cases},"findings":{findings},"crashed":{crashed}}}"#
    )
}
