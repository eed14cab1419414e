#include "core/filetools/filecomparison.h"

#include "core/base/text.h"
#include "core/base/textfile.h"
#include "core/base/tr.h"
#include "core/files/filepath.h"
#include "core/filetools/errand.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// Named by the path that leads to it.
Result<FileEntry> comparedFile(Errand &errand, Crossing::Side side, const QByteArray &path)
{
    return errand.crossing().attempt([&]() -> Result<FileEntry> {
        const Result<QByteArray> located = errand.session(side).locate(path);
        const Result<FileEntry> entry =
            located ? errand.session(side).stat(*located, FileSession::Links::Follow) : located.error();
        if (!entry)
            return entry.error();
        if (entry->type != FileEntry::Type::File)
            return Error(Error::Kind::File, Tr::tr("%1 is not a regular file.").arg(FilePath::display(path)));
        return entry->named(*located);
    });
}

Result<FileComparison> compareEnds(Errand &errand, const QByteArray &path, const QByteArray &localPath)
{
    using Side = Crossing::Side;
    const Result<FileEntry> before = comparedFile(errand, Side::From, path);
    const Result<FileEntry> after = before ? comparedFile(errand, Side::To, localPath) : before;
    if (!after)
        return after.error();

    const bool areSmall = std::max(before->size, after->size) <= FileComparison::largestText;
    if (!areSmall && before->size != after->size)
        return FileComparison{FileComparison::Verdict::TooLarge, before->size, after->size};
    const auto fetch = [&](Side side, const FileEntry &file) {
        const auto read = [&] { return errand.session(side).readAll(file.name, 2 * FileComparison::largestText); };
        return areSmall ? errand.crossing().attempt(read) : errand.digest(side, file.name, file.size);
    };
    const Result<QByteArray> one = fetch(Side::From, *before);
    const Result<QByteArray> other = one ? fetch(Side::To, *after) : one;
    if (!other)
        return other.error();
    if (areSmall)
        return FileComparison::of(*one, *other);
    return FileComparison{*one == *other ? FileComparison::Verdict::Same : FileComparison::Verdict::TooLarge,
                          before->size, after->size};
}

} // namespace

FileComparison FileComparison::of(const QByteArray &before, const QByteArray &after)
{
    FileComparison comparison{Verdict::Same, before.size(), after.size()};
    if (before == after)
        return comparison;
    QStringList texts;
    for (const QByteArray &bytes : {before, after}) {
        // What is not valid is read byte by byte, so that no difference is lost in replacement characters.
        const TextFile file = TextFile::decode(bytes);
        QString &text = texts.emplaceBack(file.isValid ? file.text : QString::fromLatin1(bytes));
        text.replace("\r\n"_L1, "\n"_L1);
        if (const bool isBinary = text.contains(QChar(QChar::Null)); isBinary || text.count(u'\n') > mostLines) {
            comparison.verdict = isBinary ? Verdict::Binary : Verdict::TooLarge;
            return comparison;
        }
    }
    comparison.lines = diffLines(texts.first(), texts.last());
    for (DiffLine &line : comparison.lines)
        line.text = printable(line.text.replace(u'\t', u"→   "_s));
    comparison.verdict = comparison.lines.isEmpty() ? Verdict::Spelling : Verdict::Lines;
    return comparison;
}

Job<FileComparison> *compareFiles(const FileSystemPtr &system, const QByteArray &path, const QByteArray &localPath,
                                  QObject *owner)
{
    return runOnWorker<FileComparison>(owner, [system, path, localPath](Worker &worker) {
        Errand errand(system, nullptr, FileSystem::Check::Checksum, worker);
        return compareEnds(errand, path, localPath);
    });
}

} // namespace Podhatch
