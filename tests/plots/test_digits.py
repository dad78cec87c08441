import numpy as np
import pytest
from matplotlib.colors import to_hex

from knnlab.plots.digits import PAPER, as_pixels, beside_neighbors, gallery, overlays
from knnlab.plots.style import BLUE, INK, ORANGE, RED


def test_a_gallery_puts_dark_ink_over_its_captions():
    ax = gallery([[255, 0, 0, 0], [0, 0, 0, 255]], ["a", "$"], columns=2)
    assert ax.images[0].get_array()[:2, :, 0].tolist() == [[0, *[PAPER] * 3], [*[PAPER] * 3, 0]]
    assert [text.get_text() for text in ax.texts] == ["a", r"\$"]


def test_an_overlay_colors_what_differs():
    ax = overlays([255, 0, 255, 0], [0, 255, 255, 0], [""], ("one", "other"), columns=1)
    colors = [to_hex(pixel / 255) for pixel in ax.images[0].get_array().reshape(-1, 4)[:3]]
    assert colors == [BLUE.lower(), ORANGE.lower(), INK]


def test_labels_that_differ_from_the_querys_stand_out():
    pictures, labels = np.zeros((1, 2, 100)), np.array([[9, 4]])
    ax = beside_neighbors(pictures[:, 0], [4], [9], pictures, labels)
    captions = [(text.get_text(), text.get_color()) for text in ax.texts]
    assert captions == [("label 4\nread as 9", RED), ("9", RED), ("4", INK)]
    assert not beside_neighbors(pictures[:0, 0], [], [], pictures[:0], labels[:0]).texts


@pytest.mark.parametrize(
    ("rows", "message"), [([[0, 9, 9]], "square"), ([[0, 0, 0.5, 1]], "Rescale")]
)
def test_rows_that_cannot_be_drawn_are_refused(rows, message):
    with pytest.raises(ValueError, match=message):
        as_pixels(rows, "X")
