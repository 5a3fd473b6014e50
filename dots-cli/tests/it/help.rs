//! `dots completions` and `dots man`.

use crate::support::dots;

/// The commands that `dots --help` lists.
pub fn command_names() -> Vec<String> {
    let help = dots("--help").exits(0).stdout;
    let rows = help.lines().skip_while(|&row| row != "Commands:").skip(1).take_while(|row| !row.is_empty());
    let names = rows.filter_map(|row| row[2..].split(' ').next());
    names.filter(|name| !["", "help"].contains(name)).map(String::from).collect()
}

#[test]
fn each_shell_completes_commands_and_flags() {
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let script = dots(&format!("completions {shell}")).exits(0).stdout;
        assert!(script.contains("analyze") && script.contains("time-limit"), "{shell}");
    }
    dots("completions csh").exits(2).says("bash");
}

#[test]
fn the_man_page_has_a_section_for_each_command() {
    let page = dots("man").exits(0).stdout;
    let expected: Vec<_> = command_names().iter().map(|name| name.to_uppercase()).collect();
    assert_eq!(page.lines().filter_map(|line| line.strip_prefix(".SH DOTS ")).collect::<Vec<_>>(), expected);
    assert!(expected.len() > 5 && page.contains(".TH dots 1") && page.contains(r"\-\-time\-limit"));
}
