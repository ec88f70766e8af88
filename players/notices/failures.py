class NotSent(Exception):
    """This message did not get through, but may later."""


class ServiceDown(NotSent):
    """Nothing gets through to this mail server or push service just now."""


class AddressGone(NotSent):
    """Nothing will ever get through to this mailbox or device."""
