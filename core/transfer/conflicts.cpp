#include "core/transfer/conflicts.h"

#include "core/base/tr.h"
#include "core/files/filepath.h"

#include <QDateTime>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

QString describe(const FileEntry &entry)
{
    const QString what = entry.type == FileEntry::Type::Link ? Tr::tr("a link") : formatSize(entry.size);
    return u"%1, %2"_s.arg(what, QDateTime::fromSecsSinceEpoch(entry.modified).toString(u"yyyy-MM-dd HH:mm:ss"));
}

} // namespace

std::optional<QString> clashBetween(const FileEntry &fresh, const FileEntry &old, const QByteArray &path)
{
    using Type = FileEntry::Type;
    if (old.type == Type::Other)
        return Tr::tr("%1 is a device, a pipe or a socket, so it is not replaced.").arg(FilePath::display(path));
    if (old.type == Type::Folder && fresh.type != Type::Folder)
        return Tr::tr("%1 is a folder, so a file does not replace it.").arg(FilePath::display(path));
    if (old.type != Type::Folder && fresh.type == Type::Folder)
        return Tr::tr("%1 is a file or a link, so a folder does not replace it.").arg(FilePath::display(path));
    return {};
}

QByteArray numberedName(const FileEntry &entry, int number)
{
    constexpr qsizetype longestName = 255;
    const QByteArray name = FilePath::name(entry.name);
    const QByteArray mark = " (" + QByteArray::number(number) + ')';
    qsizetype dot = entry.type == FileEntry::Type::Folder ? -1 : name.lastIndexOf('.');
    if (dot > 4 && name.first(dot).endsWith(".tar"))
        dot -= 4;
    const QByteArray extension = dot > 0 && name.size() - dot <= 16 ? name.sliced(dot) : QByteArray();
    QByteArray stem = name.chopped(extension.size()).left(longestName - mark.size() - extension.size());
    while (name.isValidUtf8() && !stem.isValidUtf8())
        stem.chop(1);
    return stem + mark + extension;
}

Result<Conflict> settleConflict(const FileEntry &fresh, const FileEntry &old, const QByteArray &path, Conflict policy,
                                CopyMemory &memory, CopyObserver &observer)
{
    Conflict choice = memory.answers.value(path, memory.answers.value({}, policy));
    if (choice == Conflict::Ask) {
        const std::optional<QString> clash = clashBetween(fresh, old, path);
        const QString text = clash.value_or(Tr::tr("%1 is already there.\nExisting: %2\nIncoming: %3")
                                                .arg(FilePath::display(path), describe(old), describe(fresh)));
        const Result<CopyAnswer> answer = observer.ask({CopyQuestion::Kind::Conflict, text, !clash});
        if (!answer)
            return answer.error();
        choice = answer->choice;
        memory.answers.insert(answer->forAll ? QByteArray() : path, choice);
        observer.remember(memory);
    }
    if (choice == Conflict::NewerOnly)
        return fresh.modified > old.modified ? Conflict::Replace : Conflict::Skip;
    return choice;
}

} // namespace Podhatch
