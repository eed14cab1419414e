#include "ui/features/editor/externaledit.h"

#include "core/base/textfile.h"
#include "core/files/filepath.h"
#include "core/files/localsession.h"
#include "core/transfer/sync/folderwatch.h"
#include "ui/commands/confirmdialog.h"

#include <QDesktopServices>
#include <QThread>
#include <QTime>
#include <QUrl>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

constexpr qint64 largestExternal = qint64(256) << 20;

// A program may be halfway through writing it.
Result<QByteArray> readOnceSettled(const QString &path, const Worker &worker)
{
    const std::unique_ptr<FileSession> session = openLocalSession(worker);
    std::optional<QByteArray> earlier;
    while (true) {
        Result<QByteArray> content = session->readAll(QFile::encodeName(path), largestExternal);
        if (!content || *content == earlier)
            return content;
        earlier = *content;
        QThread::msleep(150);
    }
}

} // namespace

ExternalEdit::ExternalEdit(const FileSystemPtr &system, const QByteArray &path, QWidget *parent)
    : ActivityRow(u"%1: %2"_s.arg(system->title(), FilePath::display(path)), parent)
    , m_file(system, path, largestExternal)
{
    setObjectName("externalEdit");
    // A desktop runs a launcher instead of showing it.
    const QString name = m_file.name().right(120);
    m_copy = m_folder.filePath(name.endsWith(".desktop"_L1, Qt::CaseInsensitive) ? name + ".txt"_L1 : name);
    connect(&m_file, &RemoteFile::loaded, this, &ExternalEdit::openCopy);
    connect(&m_file, &RemoteFile::loadFailed, this,
            [this](const Error &error) { present("failed", Tone::Bad, error.text()); });
    connect(&m_file, &RemoteFile::saveFailed, this, &ExternalEdit::showSaveError);
    connect(&m_file, &RemoteFile::saved, this, [this] {
        m_folder.setAutoRemove(!m_isDue);
        present("passed", Tone::Good,
                tr("Uploaded at %1. Each further save is uploaded too.").arg(QTime::currentTime().toString()));
        emit saved();
        if (m_isDue)
            upload();
    });
    present("waiting", Tone::Muted, tr("Downloading…"));
    m_file.load();
}

void ExternalEdit::openCopy()
{
    runOnWorker<Done>(this, [path = m_copy, content = m_file.content()](Worker &) {
        return writeAtomically(path, content);
    })->then([this](const Result<Done> &written) {
        if (!written) {
            present("failed", Tone::Bad, written.error().text());
            return;
        }
        connect(new FolderWatch(QFile::encodeName(m_folder.path()), this), &FolderWatch::changed, this,
                &ExternalEdit::upload);
        if (QDesktopServices::openUrl(QUrl::fromLocalFile(m_copy)))
            present("edit", Tone::Accent, tr("Open in another program. Each save is uploaded."));
        else
            present("warning", Tone::Warning,
                    tr("The desktop has no program for it. Open %1 yourself; each save is uploaded.").arg(m_copy));
    });
}

void ExternalEdit::upload()
{
    m_isDue = m_file.isBusy();
    if (m_isDue)
        return;
    delete m_reading;
    m_reading = runOnWorker<QByteArray>(this, [path = m_copy](Worker &worker) {
                    return readOnceSettled(path, worker);
                })->then([this](const Result<QByteArray> &content) {
        m_latest = content ? *content : m_latest;
        if (content && *content != m_file.content()) {
            m_folder.setAutoRemove(false); // Until it is uploaded, this is the only copy.
            present("warning", Tone::Warning, tr("Saved on this computer, and not uploaded yet."));
            addButton(tr("Upload"), "uploadButton", [this] { upload(); });
            const auto *question = findChild<ConfirmDialog *>();
            if (!question || !question->isVisible())
                askPermit(m_file.system()->cluster(), Risk::Loss, tr("Upload"), this,
                          [this](const Result<Permit> &permit) { sendLatest(permit); });
        } else if (!content && content.error().kind != Error::Kind::NotFound) {
            m_folder.setAutoRemove(false);
            present("failed", Tone::Bad, tr("Not uploaded. %1").arg(content.error().text()));
        }
    });
}

// The file may have been saved again while the user was being asked.
void ExternalEdit::sendLatest(const Result<Permit> &permit)
{
    m_isDue = m_file.isBusy();
    if (m_isDue)
        return;
    present("upload", Tone::Accent, tr("Uploading…"));
    if (permit)
        m_file.save(*permit, m_latest);
    else
        showSaveError(permit.error());
}

void ExternalEdit::showSaveError(const Error &error)
{
    present("warning", Tone::Warning, tr("Not uploaded. %1 Your version is in %2.").arg(error.text(), m_copy), error);
}

void ExternalEdit::present(const char *iconName, Tone tone, const QString &status, const std::optional<Error> &failure)
{
    say(iconName, tone, status);
    if (failure) {
        const QString remedy = RemoteFile::remedyFor(*failure);
        addButton(remedy.isEmpty() ? tr("Try again") : remedy, "saveAnywayButton", [this, failure] {
            m_file.agreeTo(*failure);
            upload();
        });
    }
    addDismissButton(tr("Stop uploading saves"), [this] { deleteLater(); });
}

} // namespace Podhatch
