"""The QUIC transport, with addresses, keys, passcodes and discovery."""
