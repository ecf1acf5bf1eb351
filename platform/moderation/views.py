"""The players' own pages: reporting someone, and their sanctions."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect


@login_required
def report(request: HttpRequest, name: str) -> HttpResponse:
    return redirect("home")


@login_required
def sanctions(request: HttpRequest) -> HttpResponse:
    return redirect("home")
