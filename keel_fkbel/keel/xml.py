"""Reading and writing KEEL's XML files."""

from pathlib import Path

from lxml import etree

from keel_fkbel.errors import InputError

Element = etree._Element


def element(tag: str, *children: Element, **texts: object) -> Element:
    """An element that holds a text element for each keyword, and then `children`."""
    parent = etree.Element(tag)
    parent.extend([*(leaf(name, text) for name, text in texts.items()), *children])
    return parent


def leaf(tag: str, text: object) -> Element:
    child = etree.Element(tag)
    child.text = str(text) or None
    return child


def xml_bytes(root: Element) -> bytes:
    return etree.tostring(root, pretty_print=True, xml_declaration=True, encoding="UTF-8")


def read_xml(path: Path, root_tag: str) -> Element:
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True)
    try:
        root = etree.fromstring(path.read_bytes(), parser)
    except etree.XMLSyntaxError as error:
        raise InputError(f"this is not well-formed XML: {error.msg}", path) from None
    if root.tag != root_tag:
        raise InputError(f"expected <{root_tag}>, not <{root.tag!s}>", path)
    return root
