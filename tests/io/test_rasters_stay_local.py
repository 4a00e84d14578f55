"""No file, and no file's name, makes GDAL call a server or open another file."""

import subprocess
import sys
import zipfile
from contextlib import suppress

import numpy as np
import pytest
import rasterio
import tifffile

import craton as ct

# In a process of its own, since GDAL may hold the GIL while it waits for an answer.
SERVER = """
import http.server, sys
class Handler(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        with open(sys.argv[1], "a") as log:
            print(self.path, file=log)
        self.send_error(404)
    do_HEAD = do_GET
    def log_message(self, *_): pass
server = http.server.HTTPServer(("127.0.0.1", 0), Handler)
print(server.server_port, flush=True)
server.serve_forever()
"""
HEIGHTS = np.arange(12, dtype=np.float32).reshape(3, 4)


@pytest.fixture
def url(tmp_path, monkeypatch):
    """That of a server on loopback, which must have had no request when the test ends."""
    monkeypatch.chdir(tmp_path)
    for name in "no_proxy", "NO_PROXY":
        monkeypatch.setenv(name, "127.0.0.1")
    log = tmp_path / "requests.log"
    with subprocess.Popen([sys.executable, "-c", SERVER, log], stdout=subprocess.PIPE) as server:
        try:
            address = f"http://127.0.0.1:{int(server.stdout.readline())}"
            (tmp_path / "bait.tif").write_text(vrt(f"/vsicurl/{address}/bait.tif"))
            with suppress(rasterio.RasterioIOError), rasterio.open("bait.tif") as bait:
                bait.read()
            assert "bait" in log.read_text(), "GDAL on its own does call"
            log.write_text("")
            yield address
            assert log.read_text() == ""
        finally:
            server.kill()


def vrt(target):
    return f"""<VRTDataset rasterXSize="4" rasterYSize="3"><GeoTransform>0,1,0,9,0,-1</GeoTransform>
    <Metadata><MDI key="INTERNAL_MASK_FLAGS_1">2</MDI></Metadata>
    <VRTRasterBand dataType="Byte" band="1"><SimpleSource><SourceFilename>{target}</SourceFilename>
    </SimpleSource></VRTRasterBand></VRTDataset>"""


def wms(address):
    return f"""<GDAL_WMS><Service name="TiledWMS"><ServerUrl>{address}/wms?</ServerUrl>
    <TiledGroupName>a</TiledGroupName></Service></GDAL_WMS>"""


def test_a_file_that_names_another_is_refused_under_any_ending(url, tmp_path):
    tifffile.imwrite("private.tif", HEIGHTS)
    (tmp_path / "a.hdr").write_text("not a header")
    for text in vrt(f"/vsicurl/{url}/a.tif"), vrt(tmp_path / "private.tif"), wms(url):
        for ending in "vrt", "xml", "tif", "bil", "dem", "dt1", "bt", "ter", "xyz", "asc":
            path = tmp_path / f"a.{ending}"
            path.write_text(text)
            with zipfile.ZipFile("a.zip", "w") as archive:
                archive.write(path.name)
                archive.write("a.hdr")
            for source in path, "a.zip", text.encode():
                with pytest.raises(ct.FormatError):
                    ct.read_heightmap(source)


def test_a_name_is_only_ever_a_path(url, tmp_path):
    for name in f"{url}/a.tif", f"/vsicurl/{url}/a.tif", f"zip+{url}/a.zip!a.tif", f"WMS:{url}":
        with pytest.raises(FileNotFoundError):
            ct.read_heightmap(name)
    (tmp_path / url).mkdir(parents=True)
    tifffile.imwrite(tmp_path / url / "a.tif", HEIGHTS)
    np.testing.assert_array_equal(ct.read_heightmap(f"{url}/a.tif").heights, HEIGHTS)


def test_side_files_and_metadata_lead_nowhere(url, tmp_path):
    tifffile.imwrite("a.tif", HEIGHTS)
    for name in "a.tif.ovr", "a.aux", "a.tif.aux":
        (tmp_path / name).write_text(wms(url))
    (tmp_path / "a.prj").write_text(f"{url}/crs")
    with pytest.warns(ct.CratonWarning, match=r"a\.prj"):
        np.testing.assert_array_equal(ct.read_heightmap("a.tif").heights, HEIGHTS)

    (tmp_path / "a.prj").unlink()
    (tmp_path / "a.tif.aux.xml").write_text(f"<PAMDataset><SRS>{url}/crs</SRS></PAMDataset>")
    with suppress(ct.FormatError):  # Whether rasterio passes on GDAL's complaint varies.
        ct.read_heightmap("a.tif")

    tifffile.imwrite("b.tif", HEIGHTS)
    (tmp_path / "b.tif.msk").write_text(vrt(f"/vsicurl/{url}/mask.tif"))
    with pytest.raises(ct.FormatError, match="mask"):
        ct.read_heightmap("b.tif")

    item = f'<Item name="OVERVIEW_FILE" domain="OVERVIEWS">/vsicurl/{url}/o.tif</Item>'
    tag = 42112, "s", 0, f"<GDALMetadata>{item}</GDALMetadata>"
    tifffile.imwrite("c.tif", HEIGHTS, extratags=[tag])
    tifffile.imwrite("d.tif", HEIGHTS)
    item = f'<Metadata domain="overviews"><MDI key="overview_file">{url}/o.tif</MDI></Metadata>'
    (tmp_path / "d.tif.aux.xml").write_text(f"<PAMDataset>{item}</PAMDataset>")
    for name in "c.tif", "d.tif":
        with pytest.raises(ct.FormatError, match="another file or host"):
            ct.read_heightmap(name)
