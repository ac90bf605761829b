import re
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_the_examples_print_what_their_comments_say(monkeypatch, capsys):
    page = (ROOT / "docs/python.md").read_text()
    code = "".join(re.findall(r"^```python\n(.*?)^```", page, re.MULTILINE | re.DOTALL))
    promised = re.findall(r"^ *print\(.*\)  # (.*)", code, re.MULTILINE)
    monkeypatch.chdir(ROOT)
    exec(compile(code, "docs/python.md", "exec"), {})
    assert promised
    assert capsys.readouterr().out.splitlines() == promised
