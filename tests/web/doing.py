"""What a visitor does in several steps."""

from pathlib import Path
from zipfile import ZipFile

from gale import GaleModel


def download(visitor, choice, every="1"):
    visitor.clicks("Download")
    visitor.page.get_by_text(choice).first.click()
    visitor.field("Epochs between rows").fill(every)
    with visitor.page.expect_download() as saving:
        visitor.clicks("Save")
    saving.value.save_as(path := Path(saving.value.suggested_filename))
    return path


def downloaded_world(visitor):
    path = download(visitor, "The run folder")
    with ZipFile(path) as archive:
        archive.extractall()
    return GaleModel.load(path.stem)


def upload(visitor, path):
    visitor.page.locator("input[type=file]").set_input_files(path)


def place_of(visitor, x, y):
    box = visitor.page.locator("canvas").bounding_box()
    cell = min(box["width"] / 35, box["height"] / 15)
    middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    return middle[0] + (x - 17) * cell, middle[1] + (y - 7) * cell


def click_cell(visitor, x, y):
    visitor.page.mouse.click(*place_of(visitor, x, y))


def drag(visitor, start, end):
    visitor.page.mouse.move(*place_of(visitor, *start))
    visitor.page.mouse.down()
    visitor.page.mouse.move(*place_of(visitor, *end), steps=3)
    visitor.page.mouse.up()
