"""What one lexicon file says: a frame file, `vnpbMappings`, `pb-vn2.json` or a VerbNet class."""

import json
import re
from dataclasses import dataclass, field

from lxml import etree

from thetagraph.loaders.files import SourceFile
from thetagraph.loaders.role_names import role_name
from thetagraph.loaders.xml import parse_xml

_XML_ROOT = re.compile(r"<(frameset|pbvn-typemap|VNCLASS)[\s>]")
_JSON_START = re.compile(r'\s*\{\s*"[^"]+\.\w+"\s*:\s*\{')
_CLASS_ID = re.compile(r"(?:(.*?)-)??(\d[\d.-]{0,40})")
_NO_ROLE = ("", "None", "Nm")  # `nm` is "not mapped"
_ARGUMENT_NUMBER = re.compile(r"(?:ARG)?([0-9A])", re.IGNORECASE)


@dataclass
class Entries:
    """Rows for the tables of the same names. A class's `roles` are its own and its ancestors'."""

    rolesets: list[tuple[str, str | None]] = field(default_factory=list)
    roleset_arguments: list[tuple[str, str, str | None]] = field(default_factory=list)
    mappings: list[tuple[str, str, str | None, str | None]] = field(default_factory=list)
    verb_classes: list[tuple[str, str | None, str | None, list[str], list[str]]] = field(
        default_factory=list
    )
    classless: int = 0  # links that name no class, such as `best_guess` and `expired`

    def add_mapping(self, roleset: str, verb_class: str, number: str = "", role: str = "") -> None:
        """Without an argument and its role, this only puts the roleset in the class."""
        if found := _CLASS_ID.fullmatch(verb_class.strip()):
            label, name = _label(number), role_name(role)
            if label and name not in _NO_ROLE:
                self.mappings.append((roleset, found[2], label, name))
            else:
                self.mappings.append((roleset, found[2], None, None))
        else:
            self.classless += 1


def recognises(opening: str) -> bool:
    is_xml = opening.lstrip().startswith("<")
    return bool(_XML_ROOT.search(opening) if is_xml else _JSON_START.match(opening))


def read_entries(file: SourceFile, entries: Entries) -> None:
    """Add the file's entries; a faulty file adds none."""
    if file.name.lower().endswith(".json") or (
        not file.name.lower().endswith(".xml") and _JSON_START.match(file.text(2000))
    ):
        _semlink_json(file, entries)
        return
    root = parse_xml(file)
    readers = {"frameset": _frameset, "pbvn-typemap": _type_map, "VNCLASS": _verb_class}
    if root.tag not in readers:
        raise file.error(None, f"<{root.tag}> is not a frame file, mapping or VerbNet class")
    readers[root.tag](root, entries)


def _label(number: str) -> str | None:
    found = _ARGUMENT_NUMBER.fullmatch(number.strip())
    return f"ARG{found[1].upper()}" if found else None


def _frameset(root: etree._Element, entries: Entries) -> None:
    for element in root.iterfind(".//roleset[@id]"):
        roleset = element.get("id", "").strip()
        entries.rolesets.append((roleset, element.get("name") or None))
        for role in element.iterfind("roles/role"):
            number = role.get("n", "")
            if label := _label(number):
                entries.roleset_arguments.append((roleset, label, role.get("descr") or None))
            for link in role.iter("vnrole"):
                entries.add_mapping(roleset, link.get("vncls", ""), number, link.get("vntheta", ""))
            for link in role.iterfind(".//rolelink[@resource='VerbNet']"):
                entries.add_mapping(roleset, link.get("class", ""), number, link.text or "")


def _type_map(root: etree._Element, entries: Entries) -> None:
    for element in root.iterfind(".//argmap[@pb-roleset]"):
        roleset, verb_class = element.get("pb-roleset", ""), element.get("vn-class", "")
        entries.add_mapping(roleset, verb_class)
        for role in element.iter("role"):
            entries.add_mapping(
                roleset, verb_class, role.get("pb-arg", ""), role.get("vn-theta", "")
            )


def _semlink_json(file: SourceFile, entries: Entries) -> None:
    found = Entries()
    try:
        for roleset, classes in json.loads(file.text()).items():
            for verb_class, roles in classes.items():
                found.add_mapping(roleset, verb_class)
                for label, role in roles.items():
                    found.add_mapping(roleset, verb_class, label, role)
    except json.JSONDecodeError as error:
        raise file.error(error.lineno, f"malformed JSON: {error.msg}") from error
    except (AttributeError, TypeError, ValueError, RecursionError) as error:
        raise file.error(None, "expected JSON as {roleset: {class: {label: role}}}") from error
    entries.mappings += found.mappings
    entries.classless += found.classless


def _verb_class(root: etree._Element, entries: Entries) -> None:
    pending: list[tuple[etree._Element, str | None, list[str]]] = [(root, None, [])]
    while pending:
        element, parent, inherited = pending.pop()
        if found := _CLASS_ID.fullmatch(element.get("ID", "").strip()):
            name, number = found.groups()
            own = [role_name(r.get("type", "")) for r in element.iterfind("THEMROLES/THEMROLE")]
            roles = list(dict.fromkeys(filter(None, inherited + own)))
            members = [m.get("name", "") for m in element.iterfind("MEMBERS/MEMBER[@name]")]
            entries.verb_classes.append((number, name, parent, roles, members))
            pending += [(sub, number, roles) for sub in element.iterfind("SUBCLASSES/VNSUBCLASS")]
