#include "core/platform/loginshell.h"

#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/platform/childprocess.h"

#include <QDir>
#include <QTimer>

#include <unistd.h>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

constexpr qsizetype maximumOutput = qsizetype(4) << 20;

QProcessEnvironment merged(QProcessEnvironment environment, const QByteArray &dump)
{
    static const QStringList aboutTheShellItself{u"_"_s, u"SHLVL"_s, u"PWD"_s, u"OLDPWD"_s};
    for (const QByteArray &entry : dump.split('\0')) {
        const qsizetype equals = entry.indexOf('=');
        if (equals <= 0)
            continue;
        const QString name = QString::fromLocal8Bit(entry.first(equals));
        const QString value = QString::fromLocal8Bit(entry.sliced(equals + 1));
        if (name == "PATH"_L1) {
            const QChar separator = QDir::listSeparator();
            QStringList folders = (value + separator + environment.value(name)).split(separator, Qt::SkipEmptyParts);
            folders.removeDuplicates();
            environment.insert(name, folders.join(separator));
        } else if (!environment.contains(name) && !aboutTheShellItself.contains(name)) {
            environment.insert(name, value);
        }
    }
    return environment;
}

} // namespace

bool startedFromLauncher()
{
    return !isatty(STDIN_FILENO) && !isatty(STDOUT_FILENO) && !isatty(STDERR_FILENO);
}

Job<QProcessEnvironment> *recoverLoginEnvironment(const QProcessEnvironment &inherited,
                                                  std::chrono::milliseconds timeout, QObject *owner)
{
    auto *job = new Job<QProcessEnvironment>(owner);
    const QString shell = inherited.value(u"SHELL"_s, u"/bin/sh"_s);
    const auto fail = [job, shell](const QString &message) {
        job->finish(
            Error(Error::Kind::Invalid, message.arg(shell), Tr::tr("Start Podhatch from a terminal to have them.")));
    };

    // Start-up files print what they like, so the variables stand between two marks.
    const QByteArray mark = randomToken();
    const auto output = std::make_shared<QByteArray>();
    auto *process = new ChildProcess(job);
    process->detachFromTerminal();
    process->setProcessEnvironment(inherited);
    process->setStandardInputFile(QProcess::nullDevice());
    process->setStandardErrorFile(QProcess::nullDevice());
    QObject::connect(process, &QProcess::readyReadStandardOutput, job, [=] {
        *output += process->readAllStandardOutput();
        const qsizetype start = output->indexOf(mark) + mark.size();
        const qsizetype end = output->indexOf(mark, start);
        if (end >= 0)
            job->finish(merged(inherited, output->sliced(start, end - start)));
        else if (output->size() > maximumOutput)
            fail(Tr::tr("The login shell %1 printed too much, so the PATH, KUBECONFIG and proxy variables that it sets "
                        "are missing."));
    });
    QObject::connect(process, &QProcess::errorOccurred, job, [fail] {
        fail(
            Tr::tr("The login shell %1 failed, so the PATH, KUBECONFIG and proxy variables that it sets are missing."));
    });
    QObject::connect(process, &QProcess::finished, job, [fail] {
        fail(Tr::tr(
            "The login shell %1 ended early, so the PATH, KUBECONFIG and proxy variables that it sets are missing."));
    });
    QTimer::singleShot(timeout, job, [fail] {
        fail(Tr::tr("The login shell %1 did not finish starting in time, so the PATH, KUBECONFIG and proxy variables "
                    "that it sets are missing."));
    });
    process->start(shell,
                   {u"-l"_s, u"-i"_s, u"-c"_s, u"printf %1; /usr/bin/env -0; printf %1"_s.arg(QLatin1String(mark))});
    return job;
}

} // namespace Podhatch
