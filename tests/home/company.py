from social import friends


def befriend(one, other):
    friends.befriend(one, other)
    friends.befriend(other, one)
