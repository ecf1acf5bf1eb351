"""Django's settings. An operator changes them only through the environment."""

from chaikhana.settings.base import *
from chaikhana.settings.languages import *
from chaikhana.settings.security import *
from chaikhana.settings.tasks import *
