"""Write a bcryptprimitives.dll, which Wine 8 lacks and pydantic needs:  random_library.py FILE

It holds no code. Its one export, `ProcessPrng`, is forwarded to the older function that does the same.
"""

import struct
import sys
from pathlib import Path

START, ALIGNMENT = 0x1000, 0x200
NAMES = (b"bcryptprimitives.dll", b"ProcessPrng", b"advapi32.SystemFunction036")

library, export, target = (START + 64 + 32 * number for number in range(3))
exports = struct.pack("<12x7I", library, 1, 1, 1, START + 40, START + 44, START + 48)
exports += struct.pack("<2IH14x", target, export, 0) + b"".join(name.ljust(32, b"\0") for name in NAMES)

dos = b"MZ".ljust(60, b"\0") + struct.pack("<I", 64)
coff = b"PE\0\0" + struct.pack("<2H12x2H", 0x8664, 1, 240, 0x2022)
optional = struct.pack("<H22xQ2I", 0x20B, 0x180000000, START, ALIGNMENT)
optional += struct.pack("<6H4I2H", 6, 0, 0, 0, 6, 0, 0, 2 * START, ALIGNMENT, 0, 3, 0x160)
optional += struct.pack("<36x3I", 16, START, len(exports))
section = struct.pack("<8s4I12xI", b".edata", len(exports), START, ALIGNMENT, ALIGNMENT, 0x40000040)
headers = dos + coff + optional.ljust(240, b"\0") + section
Path(sys.argv[1]).write_bytes(headers.ljust(ALIGNMENT, b"\0") + exports.ljust(ALIGNMENT, b"\0"))
