#include "core/exec/missingprogram.h"
#include "tests/support/suite.h"

namespace Podhatch {

class MissingProgramTest : public QObject
{
    Q_OBJECT

private slots:
    void readsTheRuntimesComplaints_data()
    {
        QTest::addColumn<QByteArray>("program");
        QTest::addColumn<QByteArray>("output");
        QTest::addColumn<bool>("isMissing");
        const auto row = [](const char *name, const char *program, const char *output, bool isMissing = true) {
            QTest::newRow(name) << QByteArray(program) << QByteArray(output) << isMissing;
        };
        row("crun", "sh", "executable file `sh` not found in $PATH: No such file or directory\n");
        row("crun, a path", "/bin/sh", "executable file `/bin/sh` not found: No such file or directory\n");
        row("crun, unnamed", "sh", "executable file not found in $PATH: No such file or directory\n");
        row("crun, a terminal with echo", "sh",
            "ls2024-05-31T06:44:14.000679204Z: \x1b[1;31m2024-05-31T06:44:14.000679086Z: executable file `sh` not "
            "found in $PATH: No such file or directory\x1b[0m\r\n");
        row("runc", "sh",
            "time=\"2024-07-23T01:42:51Z\" level=error msg=\"exec failed: unable to start container process: "
            "exec: \\\"sh\\\": executable file not found in $PATH\"");
        row("runc, a terminal", "cmd.exe",
            "\x1b[31mERRO\x1b[0m[0000] exec failed: unable to start container process: exec: \"cmd.exe\": executable "
            "file not found in $PATH \r\n");
        row("old runc, a path", "/bin/sh",
            "time=\"2020-04-27T06:25:13Z\" level=error msg=\"exec failed: container_linux.go:349: starting container "
            "process caused \\\"exec: \\\\\\\"/bin/sh\\\\\\\": stat /bin/sh: no such file or directory\\\"\"");

        row("another program", "sh", "executable file `bash` not found in $PATH: No such file or directory\n", false);
        row("the shell's own", "sh", "sh: 1: vim: not found\nls: sh: No such file or directory\n", false);
        row("not executable", "sh",
            "ERRO[0000] exec failed: unable to start container process: exec: \"sh\": permission denied\n", false);
        row("kubectl, run in the container", "sh",
            "error: Internal error occurred: OCI runtime exec failed: exec failed: unable to start container process: "
            "exec: \"sh\": executable file not found in $PATH: unknown\n",
            false);
    }

    void readsTheRuntimesComplaints()
    {
        QFETCH(QByteArray, program);
        QFETCH(QByteArray, output);
        QTEST(outputSaysProgramIsMissing(output, program), "isMissing");
    }
};

const Suite<MissingProgramTest> missingProgramSuite;

} // namespace Podhatch

#include "missingprogramtest.moc"
