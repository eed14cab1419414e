#include "core/filetools/ownerchange.h"

#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/files/filepath.h"
#include "core/filetools/treewalk.h"

namespace Podhatch {

namespace {

using AccountId = std::optional<quint32>;

constexpr qint64 largestAccountFile = qint64(4) << 20;

// The largest number means "leave it" to the system.
AccountId accountNumber(const QByteArray &text)
{
    bool isNumber = false;
    const quint32 number = text.toUInt(&isNumber);
    return isNumber && number != std::numeric_limits<quint32>::max() ? AccountId(number) : std::nullopt;
}

Result<AccountId> lookUpAccount(Errand &errand, const QString &typed, const QByteArray &file)
{
    const QByteArray name = typed.trimmed().toUtf8();
    if (name.isEmpty() || accountNumber(name))
        return accountNumber(name);
    Crossing &crossing = errand.crossing();
    const Result<QByteArray> accounts = crossing.attempt([&] {
        const Result<QByteArray> located = crossing.from().locate(file);
        return located ? crossing.from().readAll(*located, largestAccountFile) : located;
    });
    const QString advice = Tr::tr("Give the number instead.");
    if (!accounts) {
        const Result<Done> excused = errand.excuse(accounts.error());
        return excused ? Error(Error::Kind::Invalid, accounts.error().message, advice) : excused.error();
    }
    for (const QByteArray &line : accounts->split('\n')) {
        if (const AccountId id = line.startsWith(name + ':') ? accountNumber(line.split(':').value(2)) : std::nullopt)
            return id;
    }
    return Error(Error::Kind::Invalid,
                 Tr::tr("%1 has no name \"%2\".").arg(FilePath::display(file), printable(typed.trimmed())), advice);
}

// Some volumes take an owner without complaint, and keep the old one.
Result<PathErrors> setOwners(FileSession &session, const QList<FileEntry> &entries)
{
    Result<PathErrors> errors = session.setAttributes(entries, FileSession::Attributes::Owner);
    if (!errors)
        return errors;
    QSet<QByteArray> refused;
    for (const PathError &failed : std::as_const(*errors))
        refused.insert(failed.path);
    QByteArrayList paths;
    for (const FileEntry &entry : entries)
        paths.append(entry.name);
    const auto now = session.statAll(paths, FileSession::Links::Keep);
    if (!now)
        return now.error();
    for (qsizetype i = 0; i < entries.size(); ++i) {
        const Result<FileEntry> &found = now->at(i);
        if (found && (found->user != entries.at(i).user || found->group != entries.at(i).group)
            && !refused.contains(paths.at(i)))
            errors->append(
                {paths.at(i),
                 {Error::Kind::File, Tr::tr("%1 did not take the new owner.").arg(FilePath::display(paths.at(i)))}});
    }
    return errors;
}

Result<Gaps> applyOwner(Errand &errand, const OwnerChange &change)
{
    const Result<AccountId> user = lookUpAccount(errand, change.user, "/etc/passwd");
    const Result<AccountId> group = user ? lookUpAccount(errand, change.group, "/etc/group") : user;
    if (!group)
        return group.error();
    TreeWalk walk(errand, change.paths, FileSession::Links::Keep);
    const Result<QList<TreeWalk::Step>> steps = change.isRecursive ? walk.all() : walk.next();
    if (!steps)
        return steps.error();

    Gaps gaps;
    QList<FileEntry> entries; // The deepest first, because a folder that is given away may shut off what is inside.
    for (const TreeWalk::Step &step : *steps) {
        if (!step.entry) {
            gaps.add(step.entry.error().message);
            continue;
        }
        FileEntry entry = step.entry->named(step.path);
        entry.user = user->value_or(entry.user);
        entry.group = group->value_or(entry.group);
        if (entry.user != step.entry->user || entry.group != step.entry->group)
            entries.prepend(entry);
    }
    Crossing &crossing = errand.crossing();
    const Result<PathErrors> errors =
        crossing.collect(entries, Crossing::costOfPath,
                         [&crossing](const QList<FileEntry> &some) { return setOwners(crossing.from(), some); });
    if (!errors)
        return errors.error();
    for (const PathError &failed : *errors)
        gaps.add(failed.error.message);
    return gaps;
}

} // namespace

Job<Gaps> *changeOwner(const Permit &permit, const FileSystemPtr &system, const OwnerChange &change, QObject *owner)
{
    if (const Result<Done> covered = mayChange(permit, *system, Risk::Loss); !covered)
        return Job<Gaps>::finished(covered.error(), owner);
    return runOnWorker<Gaps>(owner, [system, change](Worker &worker) {
        Errand errand(system, nullptr, FileSystem::Check::Checksum, worker);
        return applyOwner(errand, change);
    });
}

} // namespace Podhatch
