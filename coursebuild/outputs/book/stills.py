"""An interactive on paper: what it stores, cut down to its starting setting."""

import json
import re
from typing import Any

from bs4 import Tag

from coursebuild.outputs.book.syntax import call
from utils.interactive.packing import unpack

WIDGET = re.compile("^given-that-")


def still(widget: Tag) -> str:
    data: Any = json.loads(str(widget.get("data-json", "{}")))
    match kind := WIDGET.sub("", widget.name):
        case "explorer" | "picture":
            return call("still", "explorer", _explorer(data))
        case "sketch":
            return call("still", "explorer", _sketch(data))
        case "network":
            return call("still", kind, data | {"joint": None})
    return call("still", kind, data if kind == "monty" else None)


def _explorer(data: dict[str, Any]) -> dict[str, Any]:
    controls = data["controls"]
    sizes = [len(control["options"]) for control in controls]
    packed = data.get("packed") or {"by": range(len(sizes)), "each": data["states"]}
    views = unpack(packed, [control["start"] for control in controls], sizes)
    # A knob in the picture has no slider beside it, and a button speaks for itself.
    handles = (handle for view in views for handle in view.get("handles", []))
    names = (name for x in handles if "words" in x for name in x["settings"])
    buttons = {name.replace("_", " ") for name in names}
    shown = [
        control | {"isSlider": control["isSlider"] and "form" not in control}
        for control in controls
        if control.get("form") != "run" and control["label"] not in buttons
    ]
    return {
        "controls": shown,
        "views": views,
        "scales": data["scales"],
        "isRun": any(control.get("form") == "run" for control in controls),
    }


def _sketch(data: dict[str, Any]) -> dict[str, Any]:
    controls = [
        {"label": label, "options": [named[0]["name"]], "start": 0, "isSlider": False}
        for label, named in (("prior", data["priors"]), ("data", data["data"]))
    ]
    prior, posterior = data["views"]
    views = [prior | {"title": "Prior"}, posterior]
    return {"controls": controls, "views": views, "scales": [None, None]}
