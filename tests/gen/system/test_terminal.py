"""Standard streams."""

import errno
import io

import pytest

from ttt_gen.system import terminal


@pytest.mark.parametrize("code", [errno.EPIPE, errno.EINVAL], ids=["posix", "windows"])
def test_a_reader_that_has_gone_ends_the_command_quietly(code):
    class Gone(io.BytesIO):
        def write(self, data):
            raise OSError(code, "gone")

    with pytest.raises(SystemExit, match=str(terminal.CUT_OFF)):
        terminal._Output(Gone(), "utf-8", write_through=True).write("a line")
