from django.contrib.auth.views import LogoutView
from django.urls import path

from accounts import limits
from accounts.calls import Guests, Players, Tokens
from accounts.views import SignIn, SignUp, limited

pages = [
    path("sign-up", limited(limits.SIGN_UPS, SignUp.as_view()), name="sign-up"),
    path("sign-in", limited(limits.SIGN_INS, SignIn.as_view()), name="sign-in"),
    path("sign-out", LogoutView.as_view(), name="sign-out"),
]
calls = [
    path("guests", Guests.as_view()),
    path("players", Players.as_view()),
    path("tokens", Tokens.as_view()),
]
