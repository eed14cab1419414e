#include "ui/features/mounts/mountrow.h"

#include "core/base/text.h"
#include "ui/kit/painting.h"

#include <QClipboard>
#include <QDesktopServices>
#include <QDir>
#include <QGuiApplication>
#include <QPushButton>
#include <QUrl>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

QString fromHome(const QString &folder)
{
    const QString home = QDir::homePath() + u'/';
    return printable(folder.startsWith(home) ? QString("~/"_L1 + folder.sliced(home.size())) : folder);
}

} // namespace

MountRow::MountRow(Mount *mount, QWidget *parent)
    : ActivityRow(mount->title(), parent)
    , m_mount(mount)
{
    setObjectName("mountRow");
    mount->setParent(this);
    connect(mount, &Mount::linkChanged, this, [this](MountLink::State state, const QString &cause) {
        m_link = state;
        m_linkCause = cause;
        showState();
    });
    connect(mount, &Mount::failed, this, [this](const Error &error) {
        m_earlierFailures += m_failure.isEmpty() ? 0 : 1;
        m_failure = error.text();
        showState();
    });
    connect(mount, &Mount::ended, this, &MountRow::showEnd);
    if (const ClusterPtr cluster = mount->options().system->cluster())
        connect(cluster.get(), &Cluster::marksChanged, this, &MountRow::showState);
    showState();
}

void MountRow::showState()
{
    if (m_isLeaving)
        return;
    const QString folder = m_mount->options().folder;
    if (!m_failure.isEmpty()) {
        say("failed", Tone::Bad,
            m_earlierFailures == 0
                ? m_failure
                : tr("%1\nFailures before it: %2.").arg(m_failure, QString::number(m_earlierFailures)));
        addDismissButton(tr("Dismiss"), [this] {
            m_failure.clear();
            m_earlierFailures = 0;
            showState();
        });
    } else if (m_link == MountLink::State::Waiting) {
        say("waiting", Tone::Warning,
            tr("Reconnecting. Programs wait for up to %1 s. %2")
                .arg(QString::number(m_mount->options().wait.count() / 1000), m_linkCause));
    } else if (m_link == MountLink::State::Down) {
        say("unplugged", Tone::Bad, tr("Cut off. Programs get errors until the link is back. %1").arg(m_linkCause));
    } else {
        say("volume", Tone::Accent,
            (m_mount->isReadOnly() ? tr("Mounted read-only at %1") : tr("Mounted at %1")).arg(fromHome(folder)));
        addButton(tr("Open"), "openMountButton", [folder] { QDesktopServices::openUrl(QUrl::fromLocalFile(folder)); });
        addButton(tr("Copy path"), "copyMountPathButton", [folder] { QGuiApplication::clipboard()->setText(folder); });
    }
    addButton(tr("Unmount"), "unmountButton", [this] { askToUnmount(); });
}

void MountRow::askToUnmount()
{
    const int count = m_mount->openFiles();
    if (count == 0) {
        unmount();
        return;
    }
    say("warning", Tone::Warning,
        count == 1
            ? tr("A program still has a file open there. What it has not saved would be lost.")
            : tr("Programs still have %L1 files open there. What they have not saved would be lost.").arg(count));
    makeDestructive(*addButton(tr("Unmount anyway"), "unmountAnywayButton", [this] { unmount(); }));
    QPushButton *keep = addButton(tr("Keep mounted"), "keepMountedButton", [this] { showState(); });
    keep->show();
    keep->setFocus();
}

void MountRow::unmount()
{
    m_isLeaving = true;
    say("waiting", Tone::Muted, tr("Unmounting…"));
    m_mount->unmount();
}

void MountRow::showEnd(const std::optional<Error> &failure)
{
    m_isLeaving = true;
    if (!failure) {
        deleteLater();
        return;
    }
    say("warning", Tone::Warning, tr("Unmounted. %1").arg(failure->text()));
    addDismissButton(tr("Dismiss"), [this] { deleteLater(); });
}

} // namespace Podhatch
