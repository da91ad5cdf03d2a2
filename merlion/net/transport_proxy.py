"""A proxy changes part of what a transport does, without patching Twisted's object."""

from typing import Any

from zope.interface import directlyProvides, providedBy


class TransportProxy:
    """Forwards to a transport whatever a subclass does not override.

    Unlike Twisted's ProtocolWrapper, it is not in the path of input, which therefore costs no more
    and can still be half-closed.
    """

    def __init__(self, wrapped: Any) -> None:
        self.wrapped = wrapped
        directlyProvides(self, providedBy(wrapped))

    def __getattr__(self, name: str) -> Any:
        return getattr(self.wrapped, name)

    @property
    def protocol(self) -> Any:
        """This is the protocol that gets the input. Autobahn sets it, to upgrade from HTTP."""
        return self.wrapped.protocol

    @protocol.setter
    def protocol(self, protocol: Any) -> None:
        self.wrapped.protocol = protocol
