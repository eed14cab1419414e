#include "ui/features/files/handoverrow.h"

#include "core/files/filepath.h"

namespace Podhatch {

HandoverRow::HandoverRow(Mount *mount, QWidget *parent)
    : ActivityRow(tr("%1 → another program").arg(FilePath::displayNames(mount->options().handedOver)), parent)
    , m_mount(mount)
{
    setObjectName("handover");
    mount->setParent(this);
    m_unused.setInterval(std::chrono::minutes(5));
    m_unused.callOnTimeout(this, [this] {
        if (m_mount->openFiles() == 0)
            m_mount->unmount();
    });
    connect(mount, &Mount::fetching, this, &HandoverRow::showFetching);
    connect(mount, &Mount::fetched, this, [this] {
        ++m_fetched;
        showRest();
    });
    connect(mount, &Mount::passingOn, this, [this](const QByteArray &path) {
        m_note = tr("There is no room here to fetch %1 first, so the program gets it piece by piece. If it reports an "
                    "error, its copy is short.")
                     .arg(FilePath::display(FilePath::name(path)));
        showRest();
    });
    connect(mount, &Mount::failed, this, [this](const Error &error) { showFailure(error.text()); });
    connect(mount, &Mount::linkChanged, this, [this](MountLink::State state, const QString &cause) {
        if (state == MountLink::State::Waiting)
            showWait(cause);
        else if (state == MountLink::State::Up)
            showRest();
    });
    connect(mount, &Mount::ended, this, [this](const std::optional<Error> &failure) {
        if (failure)
            showFailure(failure->text());
        if (!m_hasFailed)
            deleteLater();
    });
    showRest();
}

void HandoverRow::showFetching(const QByteArray &path, qint64 done, qint64 total)
{
    m_unused.start();
    if (m_hasFailed)
        return;
    if (!std::exchange(m_isFetching, true)) {
        say("download", Tone::Accent, {});
        addButton(tr("Cancel"), "cancelButton", [this] { m_mount->unmount(); });
    }
    setStatus(tr("Fetching %1: %2 of %3. The other program gets it once it is whole.")
                  .arg(FilePath::display(FilePath::name(path)), formatSize(done), formatSize(total)));
    showBar(double(done) / double(std::max<qint64>(total, 1)));
}

// Only the other program knows whether it has all that it wants, so this never says "done".
void HandoverRow::showRest()
{
    m_unused.start();
    if (m_hasFailed)
        return;
    QString status = m_note.isEmpty() ? tr("Waiting for the other program to open the files.") : QString();
    if (m_fetched == 1)
        status = tr("1 file fetched for the other program.");
    else if (m_fetched > 1)
        status = tr("%L1 files fetched for the other program.").arg(m_fetched);
    // Many small files must not replace the button under the mouse.
    if (std::exchange(m_isFetching, false) || tone() != Tone::Accent) {
        say("download", Tone::Accent, {});
        addDismissButton(tr("Withdraw the files"), [this] { m_mount->unmount(); });
    }
    setStatus(QString(status + u' ' + m_note).trimmed());
}

void HandoverRow::showWait(const QString &cause)
{
    m_isFetching = false;
    if (m_hasFailed)
        return;
    say("waiting", Tone::Warning, tr("Reconnecting. %1").arg(cause));
    addButton(tr("Cancel"), "cancelButton", [this] { m_mount->unmount(); });
}

// The first failure stays in sight, whatever arrives after it.
void HandoverRow::showFailure(const QString &text)
{
    if (std::exchange(m_hasFailed, true))
        return;
    say("failed", Tone::Bad, tr("The other program did not get everything. %1").arg(text));
    addDismissButton(tr("Dismiss"), [this] { deleteLater(); });
}

} // namespace Podhatch
