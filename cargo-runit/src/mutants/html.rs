pub fn render(findings: &super::mutant::Findings) -> anyhow::Result<String> {
    super::stryker::render(findings)
}
