#include "core/base/tr.h"
#include "core/files/filepath.h"
#include "core/files/localfilesystem.h"
#include "core/filetools/filearchive.h"
#include "ui/commands/desk.h"

#include <QFileDialog>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

class ArchiveRow : public ActivityRow
{
public:
    ArchiveRow(Desk &desk, const ArchiveOrder &order)
        : ActivityRow(u"%1 → %2"_s.arg(FilePath::displayNames(order.paths), FilePath::display(order.target)))
        , m_desk(desk)
        , m_order(order)
    {
        setObjectName("archiveRow");
        start();
    }

    // Deleting a large file takes a while.
    ~ArchiveRow() override
    {
        if (m_staged)
            Worker::start(std::make_shared<Worker>(), [staged = std::move(m_staged)]() mutable { staged.reset(); });
    }

private:
    void start()
    {
        say("download", Tone::Accent, CopyProgress().text());
        showBar({});
        addButton(Tr::tr("Cancel"), "cancelButton", [this] { deleteLater(); });
        const auto tell = [this](const CopyProgress &progress) {
            setStatus(progress.text(), progress.setback);
            showBar(progress.bytesTotal == 0 ? std::nullopt : std::optional(progress.fraction()));
        };
        packArchive(m_order, tell, this)->then([this](const Result<StagedArchivePtr> &staged) {
            if (!staged) {
                fail(staged.error());
                return;
            }
            m_staged = *staged;
            if (m_staged->gaps.count == 0)
                giveName();
            else
                askAboutGaps();
        });
    }

    void askAboutGaps()
    {
        say("warning", Tone::Warning,
            Tr::tr("The archive is not saved, as it is not whole.\n%1").arg(m_staged->gaps.text(3)));
        addButton(Tr::tr("Save it without them"), "saveAnywayButton", [this] { giveName(); });
        addButton(Tr::tr("Discard it"), "cancelButton", [this] { deleteLater(); });
    }

    void giveName()
    {
        say("download", Tone::Accent, Tr::tr("Saving…"));
        const StagedArchive &archive = *m_staged;
        const QStringList parts{archive.files == 1 ? Tr::tr("1 file") : Tr::tr("%L1 files").arg(archive.files),
                                Tr::tr("%1 packed").arg(formatSize(archive.size))};
        QString summary = parts.join(", "_L1);
        if (!m_order.system->isLocal())
            summary += ", "_L1
                     + (archive.checks.isEmpty() ? Tr::tr("size checked only")
                                                 : Tr::tr("verified by %1").arg(archive.checks.first()));
        const bool isWhole = archive.gaps.count == 0;
        const QString notes = QStringList{archive.gaps.text(3), archive.warnings.text(2)}.join(u'\n').trimmed();
        const QString said = (isWhole ? Tr::tr("Done: %1.") : Tr::tr("Saved, but incomplete: %1.")).arg(summary);
        runOnWorker<Done>(this, [staged = std::exchange(m_staged, {})](Worker &worker) {
            return staged->giveName(worker);
        })->then([this, said, notes](const Result<Done> &named) {
            if (!named) {
                fail(named.error());
                return;
            }
            m_desk.files().noteChanged(std::make_shared<LocalFileSystem>());
            if (notes.isEmpty())
                say("passed", Tone::Good, said);
            else
                say("warning", Tone::Warning, said + u'\n' + notes);
            addDismissButton(Tr::tr("Dismiss"), [this] { deleteLater(); });
        });
    }

    void fail(const Error &error)
    {
        say("failed", Tone::Bad, Tr::tr("No archive was saved. %1").arg(error.text()));
        addButton(Tr::tr("Try again"), "resumeButton", [this] { start(); });
        addDismissButton(Tr::tr("Dismiss"), [this] { deleteLater(); });
    }

    Desk &m_desk;
    const ArchiveOrder m_order;
    StagedArchivePtr m_staged; // While the user is asked.
};

void askForArchive(Desk &desk, const Subject &subject)
{
    const FileSelection files = subject.files;
    QByteArray folder = QFile::encodeName(QDir::homePath());
    for (const FileSelection &shown : {subject.shownFolder, subject.otherFolder}) {
        if (shown.system && shown.system->isLocal() && !shown.paths.first().isEmpty())
            folder = shown.paths.first();
    }
    const QByteArray name =
        FilePath::name(files.paths.size() == 1 ? files.paths.first() : FilePath::parent(files.paths.first()));

    auto *dialog = new QFileDialog(desk.windowFor(subject), Tr::tr("Save as one archive"), QFile::decodeName(folder));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->selectFile((name.isEmpty() ? u"files"_s : FilePath::display(name)) + ".tar.gz"_L1);
    QObject::connect(dialog, &QFileDialog::fileSelected, &desk, [&desk, files](const QString &target) {
        const bool hasAgreedToReplace = QFile::exists(target); // The dialog has asked.
        desk.addRow(new ArchiveRow(desk, {files.system, files.paths, QFile::encodeName(target), hasAgreedToReplace,
                                          desk.files().queue().speedLimit(),
                                          StagingJournal::folderIn(desk.workspace().settingsFolder())}));
    });
    dialog->open();
}

} // namespace

Command archiveCommand()
{
    return {
        .id = "files.archive",
        .scope = Scope::Files,
        .text = Tr::tr("Save as one archive…"),
        .icon = "save",
        .keys = "Ctrl+Alt+S",
        .submenu = Tr::tr("Transfer"),
        .needs = Need::Selection,
        .run = askForArchive,
    };
}

} // namespace Podhatch
