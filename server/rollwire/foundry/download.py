"""The Foundry module's manifest and zip, with this server's address written into both."""

from io import BytesIO
from stat import S_IFREG
from typing import Final
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import orjson
from flask import Blueprint, Response

from rollwire.http.addresses import public_url
from rollwire.http.public import STATIC
from rollwire.http.responses import json_response
from rollwire_rules.refusal import Code, Refusal
from rollwire_rules.shapes import JsonObject

BUILT_ZIP: Final = STATIC / "foundry" / "rollwire.zip"
MANIFEST: Final = "module.json"
# Readable by all, since Foundry often runs as another user than the one who unzips it.
FILE_MODE: Final = S_IFREG | 0o644

routes = Blueprint("foundry", __name__)


@routes.get("/foundry/module.json")
def show_manifest() -> Response:
    with _built_module() as built:
        return json_response(_manifest(built))


@routes.get("/foundry/rollwire.zip")
def download_module() -> Response:
    """Foundry looks for updates at the address in the zip's manifest, so that is rewritten too."""
    packed = BytesIO()
    with _built_module() as built, ZipFile(packed, "w") as module:
        manifest = orjson.dumps(_manifest(built), option=orjson.OPT_INDENT_2)
        for file in built.infolist():
            content = manifest if file.filename == MANIFEST else built.read(file)
            listing = ZipInfo(file.filename, file.date_time)
            listing.external_attr = FILE_MODE << 16
            module.writestr(listing, content, ZIP_DEFLATED, compresslevel=1)
    return Response(packed.getvalue(), mimetype="application/zip")


def _built_module() -> ZipFile:
    if not BUILT_ZIP.exists():
        raise Refusal("The Foundry module is not built: run `make front`.", Code.NOT_FOUND)
    return ZipFile(BUILT_ZIP)


def _manifest(built: ZipFile) -> JsonObject:
    folder = f"{public_url()}/foundry"
    fields: JsonObject = orjson.loads(built.read(MANIFEST))
    return fields | {"manifest": f"{folder}/{MANIFEST}", "download": f"{folder}/{BUILT_ZIP.name}"}
