#include "ui/features/files/movefiles.h"

#include "core/base/tr.h"
#include "core/files/filepath.h"
#include "core/filetools/renaming.h"
#include "core/filetools/sourceremoval.h"
#include "ui/commands/confirmdialog.h"
#include "ui/commands/desk.h"
#include "ui/features/files/filepane.h"

namespace Podhatch {

namespace {

// Waits for a copy, and then deletes its sources. It is not stored, so a copy that outlives the program deletes
// nothing.
class MoveRow : public ActivityRow
{
public:
    MoveRow(Desk &desk, Transfer &copy, Consent consent)
        : ActivityRow(Tr::tr("Move %1 from %2")
                          .arg(FilePath::displayNames(copy.request().sources), copy.request().from->longTitle()))
        , m_desk(desk)
        , m_request(copy.request())
        , m_consent(std::move(consent))
    {
        setObjectName("moveRow");
        connect(&copy, &Transfer::stateChanged, this, [this, &copy] { follow(copy); });
        connect(&copy, &QObject::destroyed, this, &QObject::deleteLater);
        say("waiting", Tone::Muted, Tr::tr("The source is deleted once its copy is whole."));
        addButton(Tr::tr("Keep the source"), "keepSourceButton", [this] { giveUp(); });
    }

private:
    // A copy that has failed may be tried again, and is then still a move.
    void follow(Transfer &copy)
    {
        const CopyResult &result = copy.result();
        const bool hasEnded = copy.state() == Transfer::State::Ended;
        holdEnds(hasEnded ? result.isWhole() : copy.state() != Transfer::State::Paused);
        if (!hasEnded)
            return;
        if (result.error && result.error->kind == Error::Kind::Cancelled) {
            giveUp();
        } else if (result.isWhole()) {
            copy.disconnect(this);
            m_result = result;
            removeSources();
        }
    }

    // A helper pod must not go between the copy and the deletion.
    void holdEnds(bool holds)
    {
        m_holds = holds ? QList{m_request.from->hold(), m_request.to->hold()} : QList<FileSystem::Hold>();
    }

    void giveUp()
    {
        m_isWanted = false;
        deleteLater();
    }

    void removeSources()
    {
        if (!m_isWanted)
            return;
        say("delete", Tone::Accent, Tr::tr("Comparing the source with its copy, and then deleting it…"));
        showBar({});
        addButton(Tr::tr("Stop"), "keepSourceButton", [this] { giveUp(); });
        const Result<Permit> permit = Guard::permit(m_request.from->cluster(), Risk::Loss, m_consent);
        Job<Gaps> *job = permit ? removeCopiedSources(*permit, m_request, m_result, this)
                                : Job<Gaps>::finished(permit.error(), this);
        job->then([this](const Result<Gaps> &kept) {
            holdEnds(false);
            m_desk.files().noteChanged(m_request.from);
            if (kept && kept->count == 0) {
                deleteLater();
                return;
            }
            if (kept) {
                const bool areSomeGone = kept->count < m_request.sources.size();
                say("warning", Tone::Warning,
                    (areSomeGone ? Tr::tr("Some sources are kept. %1") : Tr::tr("The source is kept. %1"))
                        .arg(kept->text(3)));
            } else {
                say("failed", Tone::Bad, Tr::tr("The move is not finished. %1").arg(kept.error().text()));
                addButton(Tr::tr("Try again"), "removeAgainButton", [this] { removeSources(); });
            }
            addDismissButton(Tr::tr("Dismiss"), [this] { deleteLater(); });
        });
    }

    Desk &m_desk;
    const CopyRequest m_request;
    const Consent m_consent;
    CopyResult m_result;
    QList<FileSystem::Hold> m_holds;
    bool m_isWanted = true;
};

void copyThenDelete(Desk &desk, FilePane &pane, const FileSelection &files, const FileSystemPtr &to,
                    const QByteArray &folder)
{
    QStringList names;
    for (const QByteArray &path : files.paths)
        names.append(FilePath::display(path));
    const auto start = [&desk, &pane, files, to, folder](const Result<Permit> &permit) {
        if (!permit) {
            pane.complain(permit.error().text());
            return;
        }
        Transfer *copy =
            desk.files().queue().add({files.system, files.paths, to, FilePath::withSlash(folder), Conflict::Ask});
        desk.addRow(new MoveRow(desk, *copy, Consent::of(permit)));
    };
    askPermit(files.system->cluster(), Risk::Loss, Tr::tr("Move"), &pane, start, names);
}

} // namespace

void moveFiles(Desk &desk, FilePane &pane, const FileSelection &files, const FileSystemPtr &to,
               const QByteArray &folder)
{
    if (!pane.mayChange(*files.system) || !pane.mayChange(*to))
        return;
    if (!files.system->isSameAs(*to)) {
        copyThenDelete(desk, pane, files, to, folder);
        return;
    }
    const Result<Permit> permit = Guard::permit(to->cluster(), Risk::None);
    // The work belongs to the desk, so that closing the tab does not break it off.
    Job<Renaming> *job =
        permit ? renameInto(*permit, to, files.paths, folder, &desk) : Job<Renaming>::finished(permit.error(), &desk);
    job->then([&desk, origin = QPointer(&pane), to, folder](const Result<Renaming> &renaming) {
        desk.files().noteChanged(to);
        const QString problem = renaming ? renaming->failures.text(3) : renaming.error().text();
        const bool hasRest = renaming && !renaming->toCopy.isEmpty();
        if (!origin) {
            if (hasRest || !problem.isEmpty())
                desk.warn({Error::Kind::File, Tr::tr("Not everything was moved."), problem});
            return;
        }
        if (!problem.isEmpty())
            origin->complain(problem);
        if (hasRest)
            copyThenDelete(desk, *origin, {to, renaming->toCopy}, to, folder);
    });
}

} // namespace Podhatch
