"""What the pages share in reading a request."""

from django.contrib import messages
from django.http import HttpRequest
from rest_framework.exceptions import APIException

from accounts.api import answer_error
from moderation.paging import PageSerializer


def complain(request: HttpRequest, error: APIException) -> int:
    """Show a refusal in the words that the API would use. Returns its status."""
    answer = answer_error(error, {})
    assert answer is not None
    messages.error(request, answer.data["message"])
    return answer.status_code


def page_number(request: HttpRequest) -> int:
    asked = PageSerializer(data=request.GET)
    return int(asked.validated_data["page"]) if asked.is_valid() else 1
