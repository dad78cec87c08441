"""Find what an explorer has plotted."""


def drawn(explorer, name):
    (artist,) = explorer.figure.findobj(lambda artist: artist.get_gid() == name)
    return artist
