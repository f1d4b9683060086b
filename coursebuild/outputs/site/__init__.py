"""The Sphinx extension that makes a Jupyter Book of the course."""

from html import escape
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.config import Config

from coursebuild.course import BUILD, ROOT, contents, setting, table_of_contents
from coursebuild.folders.folder import write_whole
from coursebuild.outputs.site import maths
from coursebuild.outputs.site.build import Build
from coursebuild.outputs.site.elements import add_elements
from coursebuild.outputs.site.unused import leave_out_unused
from coursebuild.outputs.site.wrapping import wrap_code

HERE = Path(__file__).parent


def setup(app: Sphinx) -> dict[str, Any]:
    build = Build(app)
    # The course reads these for itself, so Sphinx has only to allow them.
    for name in "show_solutions", "bibtex_bibfiles":
        app.add_config_value(name, None, "")
    app.add_config_value("offers_book", False, "html")
    app.connect("config-inited", _read_only_the_contents, priority=790)
    app.connect("config-inited", _add_assets, priority=100)
    app.connect("env-get-outdated", build.start)
    app.add_source_parser(build.parser())
    app.connect("missing-reference", build.follow)
    add_elements(app)
    leave_out_unused(app)
    app.connect("builder-inited", wrap_code)
    app.connect("doctree-read", maths.attach_punctuation)
    app.connect("html-page-context", build.add_links)
    app.connect("build-finished", build.finish, priority=900)
    app.add_html_math_renderer("mathml", *maths.VISITORS)
    # Every page gets these, in any order. What only some need is in a folder.
    for style in sorted(HERE.glob("static/*.css")):
        app.add_css_file(style.name, priority=900)
    for script in sorted(HERE.glob("static/*.js")):
        app.add_js_file(script.name, loading_method="defer")
    return {"parallel_read_safe": False, "parallel_write_safe": True}


def _read_only_the_contents(app: Sphinx, config: Config) -> None:
    """A chapter that is not in _toc.yml has been dropped."""
    config.source_suffix = {".md": "course"}
    app.registry.source_suffix.clear()
    config.include_patterns = [x.relative_to(ROOT).as_posix() for x in contents()]
    write_whole(BUILD / ".toc.yml", table_of_contents())
    config.external_toc_path = (BUILD / ".toc.yml").as_posix()


def _add_assets(app: Sphinx, config: Config) -> None:
    title = escape(setting("title"))  # The theme takes it for HTML.
    config.html_theme_options["logo"] = {"text": title, "alt_text": ""}
    # Or else each page would copy every page's sections, only to leave them out.
    config.html_theme_options.setdefault("max_navbar_depth", 1)
    config.numfig = False  # Figures come with their numbers.
    config.html_static_path.append(str(HERE / "static"))
    config.html_logo = config.html_favicon = str(HERE / "static" / "logo.svg")
    config.templates_path.insert(0, str(HERE / "templates"))
    config.html_additional_pages["index"] = "to-welcome.html"
    config.html_additional_pages["search"] = "search.html"
