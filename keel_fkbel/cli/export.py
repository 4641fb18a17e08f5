from pathlib import Path

import click

from keel_fkbel.formats.exports import FORMATS, export_text
lazy from keel_fkbel.formats.files import refuse_overwriting, write_files
lazy from keel_fkbel.formats.model_json import load_model


@click.command()
@click.argument("model", type=click.Path(path_type=Path))
@click.option(
    "--format",
    type=click.Choice(list(FORMATS), case_sensitive=False),
    help="IEEE 1855 markup, FuzzyLite's language, a Python module or a LaTeX table. "
    "By default, what the ending of --out says.",
)
@click.option("--out", type=click.Path(path_type=Path), help="The file to write, else stdout.")
def export(model: Path, format: str | None, out: Path | None) -> None:
    """Write MODEL in another tool's language."""
    by_ending = {ending: name for name, ending in FORMATS.items()} | {".fml": "fml"}
    format = format or by_ending.get(out.suffix.lower() if out else "")
    if format is None:
        raise click.UsageError(f"give --format, one of {', '.join(FORMATS)}")
    text = export_text(load_model(model), format)
    if out is None:
        click.echo(text.encode(), nl=False)
    else:
        refuse_overwriting([out], [model])
        write_files({out: text})
