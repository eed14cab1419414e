#include "core/terminal/shellsession.h"

#include "core/shell/lastingshell.h"
#include "core/terminal/screen.h"

#include <QScopedValueRollback>
#include <QTimer>

namespace Podhatch {

ShellSession::ShellSession(ClusterPtr cluster, const ShellLaunch &launch, Screen &screen, QObject *parent)
    : Shell(std::move(cluster), launch, screen.size(), parent)
    , m_screen(screen)
    , m_attaches(launch.attaches)
    , m_mayRunProgram(!launch.command.isEmpty())
    , m_folder(launch.folder)
    , m_reportedBefore(screen.reportedFolder())
{
    connect(&screen, &Screen::input, this, [this](const QByteArray &bytes) {
        m_mayRunProgram |= !m_feeding;
        m_feeding ? answer(bytes) : type(bytes);
    });
    connect(this, &Shell::started, this, [this] { m_mayRunProgram |= lasting() && !lasting()->isNew(); });
    connect(this, &Shell::output, this, [this](const QByteArray &bytes) {
        m_unshown += bytes;
        feedScreen();
    });
}

Job<QByteArray> *ShellSession::currentFolder(QObject *owner)
{
    if (!probe() || !runsInOwnContainer())
        return Job<QByteArray>::finished(Error(Error::Kind::NotFound, tr("The shell's folder is not known.")), owner);
    auto *job = new Job<QByteArray>(owner);
    probe()->folder(job)->thenOrFail(job, [job, self = QPointer(this)](const QByteArray &folder) {
        if (self) {
            self->m_folder = folder;
            self->m_reportedBefore = self->m_screen.reportedFolder();
        }
        job->finish(folder);
    });
    return job;
}

QByteArray ShellSession::lastKnownFolder() const
{
    if (!runsInOwnContainer())
        return m_folder;
    if (lasting() && !lasting()->ledger().folder().isEmpty())
        return lasting()->ledger().folder();
    return m_screen.reportedFolder() == m_reportedBefore ? m_folder : m_screen.reportedFolder();
}

bool ShellSession::mayRunProgram() const
{
    return !m_attaches && (m_mayRunProgram || m_screen.isAlternate());
}

Job<QString> *ShellSession::runningProgram(QObject *owner) const
{
    const Error unknown(Error::Kind::NotFound, tr("It is not known what the shell runs."));
    return probe() ? probe()->program(owner) : Job<QString>::finished(unknown, owner);
}

// Half a frame at a time, so that keys and painting get through during a flood.
void ShellSession::feedScreen()
{
    constexpr qsizetype pieceSize = 8192;
    const QDeadlineTimer turn(8);
    const QScopedValueRollback feeding(m_feeding, true);
    qsizetype fed = 0;
    for (; fed < m_unshown.size() && (fed == 0 || !turn.hasExpired()); fed += pieceSize)
        m_screen.feed(QByteArrayView(m_unshown).sliced(fed, std::min(pieceSize, m_unshown.size() - fed)));
    m_unshown.remove(0, fed);
    setPaused(!m_unshown.isEmpty());
    if (!m_unshown.isEmpty())
        QTimer::singleShot(0, this, &ShellSession::feedScreen);
}

} // namespace Podhatch
