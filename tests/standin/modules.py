"""Two real DLLs without code: the stand-in's Mono and its engine."""

import struct

PAGE = 0x1000
ENGINE_SIZE = 0x8A0_0000
MONO_SIZE = 0x100_0000
ASSEMBLY_LIST = 0x2000  # in the Mono module: the pointer to the list's head
HEAP = 0x3000  # from here to its end


def engine_file():
    body = bytearray(0x40000)
    body[0x3F1F3:0x3F202] = bytes.fromhex("488D0516D06203448B8C2890F01200")
    return _dll(body, ENGINE_SIZE, 0x2_8000_0000, exports=0)


def mono_file():
    body, names = bytearray(2 * PAGE), (b"mono_assembly_close", b"mono_assembly_foreach")
    struct.pack_into("<6I", body, 0x1010, 1, 2, 2, 0x1040, 0x1050, 0x1060)
    struct.pack_into("<2I", body, 0x1040, 0x1200, 0x1400)  # functions, in another order than names
    struct.pack_into("<2I", body, 0x1050, 0x1100, 0x1140)
    struct.pack_into("<2H", body, 0x1060, 1, 0)
    for at, name in zip((0x1100, 0x1140), names, strict=True):
        body[at : at + len(name)] = name
    code = bytes.fromhex("48895C2408 57 4883EC20 488BFA 488B0D")
    body[0x1200 : 0x1200 + len(code)] = code
    operand = 0x1200 + len(code)
    struct.pack_into("<i", body, operand, ASSEMBLY_LIST - (operand + 4))
    return _dll(body, MONO_SIZE, 0x1_8000_0000, exports=PAGE)


def _dll(body, image_size, base, exports):
    """One writable section, which the file fills only as far as `body` goes."""
    body[:2] = b"MZ"
    struct.pack_into("<I", body, 0x3C, 0x80)
    struct.pack_into("<4sHH12xHH", body, 0x80, b"PE", 0x8664, 1, 240, 0x2022)
    optional = (0x20B, base, PAGE, PAGE, 6, 6, image_size, PAGE, 2, 0x0140)
    struct.pack_into("<H22xQIIH6xH6xII4xHH", body, 0x98, *optional)
    struct.pack_into("<3I", body, 0x98 + 108, 16, exports, 0x180 if exports else 0)
    section = (b".data", image_size - PAGE, PAGE, len(body) - PAGE, PAGE, 0xC000_0040)
    struct.pack_into("<8s4I12xI", body, 0x98 + 240, *section)
    return bytes(body)
