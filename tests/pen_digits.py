"""The ten digits as pen strokes (model-labelled), each point's x and y on a grid of 0 to 10."""

import numpy as np

DIGITS = {
    0: ["5,0 3,1 2,4 2,7 3,9 5,10 7,9 8,6 8,3 7,1 5,0"],
    1: ["5,0 5,10"],
    2: ["2,2 3,0.5 5,0 7,1 7,3 5,7 2,10 9,10"],
    3: ["2,1 5,0 7,1 7,3 4,5 7,6 8,8 6,10 2,9.5"],
    4: ["2,0 1.5,5.5 8,5.5", "7,0 7,10"],
    5: ["3,0 2.5,4.5 5,4 7.5,5.5 7.5,8.5 5,10 2,9", "3,0 8.5,0"],
    6: ["7,0 4,2 2.5,6 3,9 5,10 7,9 7.5,6.5 5.5,5.5 2.7,7"],
    7: ["1,0 8,0 4,10"],
    8: ["5,0 3,1 3,3 7,7 7,9 5,10 3,9 3,7 7,3 7,1 5,0"],
    9: ["7,1 5,0 3,1 2,3 3,5 5,5 7,3 7,1 6.5,10"],
}


def strokes(digit, size=0.8, left=0.1, top=0.1):
    """The digit's strokes on a pad of side 1."""
    lines = [[point.split(",") for point in line.split()] for line in DIGITS[digit]]
    return [(np.array(line, float) / 10 * size + [left, top]).tolist() for line in lines]
