#include "core/filetools/filearchive.h"

#include "core/base/tr.h"
#include "core/files/filepath.h"
#include "core/files/localfilesystem.h"
#include "core/files/localsession.h"
#include "core/filetools/archivewriter.h"
#include "core/filetools/treewalk.h"
#include "core/platform/disk.h"
#include "core/transfer/filestreamer.h"

namespace Podhatch {

namespace {

constexpr qsizetype packedTogether = 200;

class Packer
{
public:
    Packer(const ArchiveOrder &order, StagedArchive &archive, const Worker &worker, const Teller<CopyProgress> &tell)
        : m_archive(archive)
        , m_local(openLocalSession(worker))
        , m_errand(order.system, nullptr, FileSystem::Check::Checksum, worker, tell, order.speedLimit)
        , m_crossing(m_errand.crossing())
    {
    }

    Result<Done> run(const QByteArrayList &paths)
    {
        const Result<QList<PlanItem>> items = plan(paths);
        Result<Done> step = items ? open() : items.error();
        for (qsizetype first = 0; step && first < items->size(); first += packedTogether)
            step = packSome(items->mid(first, packedTogether));
        if (step)
            step = m_writer->finish();
        if (!step)
            return FilePath::asIfInPlace(step.error(), m_archive.folder());
        m_archive.size = m_writer->size();
        m_archive.checks = m_crossing.checkNames();
        return Done();
    }

private:
    // In the order of a tar archive, where a folder is followed by what is in it. Otherwise tar would give a folder
    // its mode and time before it had unpacked the rest.
    Result<QList<PlanItem>> plan(const QByteArrayList &paths)
    {
        const auto steps = TreeWalk(m_errand, paths, FileSession::Links::Follow).all();
        if (!steps)
            return steps.error();
        QList<PlanItem> items;
        for (const TreeWalk::Step &step : *steps) {
            if (!step.entry) {
                m_archive.gaps.add(step.entry.error().message);
            } else if (step.entry->type == FileEntry::Type::Other) {
                m_archive.warnings.add(
                    Tr::tr("%1 is a device, a pipe or a socket, and was left out.").arg(FilePath::display(step.path)));
            } else if (step.entry->type == FileEntry::Type::Link && step.entry->linkTarget.isEmpty()) {
                m_archive.gaps.add(Tr::tr("Cannot read the link %1.").arg(FilePath::display(step.path)));
            } else {
                PlanItem &item = items.emplaceBack();
                item.entry = step.entry->named(FilePath::join(FilePath::name(paths.at(step.root)), step.entry->name));
                item.source = step.path;
                qint64 &total = m_crossing.progress().bytesTotal;
                total = std::min(total + (isFile(item) ? item.entry.size : 0), qint64(1) << 61);
            }
        }
        const auto rank = [](char byte) { return byte == '/' ? 0 : int(uchar(byte)); };
        std::sort(items.begin(), items.end(), [&rank](const PlanItem &one, const PlanItem &other) {
            return std::ranges::lexicographical_compare(one.entry.name, other.entry.name, {}, rank, rank);
        });
        return items;
    }

    static bool isFile(const PlanItem &item) { return item.entry.type == FileEntry::Type::File; }

    Result<Done> open()
    {
        const Result<Done> made = m_local->makeFolders({m_archive.folder()}, FileSession::Access::Private);
        Result<std::unique_ptr<FileWriter>> file =
            made ? m_local->write(m_archive.path(), FileSession::Opening::Create, 0) : made.error();
        if (!file)
            return file.error();
        return m_writer.emplace(std::move(*file)).open();
    }

    Result<Done> packSome(const QList<PlanItem> &items)
    {
        QList<FileEntry> small;
        for (const PlanItem &item : items) {
            if (isFile(item) && item.entry.size <= PlanItem::smallSize)
                small.append(item.entry.named(item.source));
        }
        const auto contents = m_errand.readTogether(small);
        if (!contents)
            return contents.error();
        for (const PlanItem &item : items) {
            const qint64 before = m_crossing.progress().bytesDone;
            if (Result<Done> packed = pack(item, *contents); !packed)
                return packed;
            m_crossing.progress().bytesDone = std::min(before + (isFile(item) ? item.entry.size : 0), qint64(1) << 61);
            m_crossing.report(CopyProgress::Phase::Copying);
        }
        return Done();
    }

    Result<Done> pack(const PlanItem &item, const QHash<QByteArray, QByteArray> &contents)
    {
        if (!isFile(item))
            return m_writer->begin(item.entry);
        if (item.entry.size > PlanItem::smallSize)
            return packLarge(item);
        const auto read = [&] { return m_crossing.from().readAll(item.source, PlanItem::smallGrowthLimit); };
        const Result<QByteArray> content =
            contents.contains(item.source) ? Result(contents.value(item.source)) : m_crossing.attempt(read);
        if (!content)
            return leaveOut(content.error());
        FileEntry entry = item.entry;
        entry.size = content->size();
        ++m_archive.files;
        const Result<Done> begun = m_writer->begin(entry);
        return begun ? m_writer->write(*content) : begun;
    }

    // Nothing can be taken out of a compressed stream again, so the file first arrives beside it.
    Result<Done> packLarge(PlanItem item)
    {
        const QByteArray spool = FilePath::join(m_archive.folder(), FilePath::name(m_archive.folder()));
        QStringList warnings;
        const Result<Done> arrived = streamFile(m_crossing, item, spool, FileSession::Opening::Create, warnings);
        for (const QString &warning : std::as_const(warnings))
            m_archive.warnings.add(warning);
        const Result<Done> packed = arrived ? packSpooled(item.entry, spool) : leaveOut(arrived.error());
        return packed ? allOf(m_local->remove({spool})) : packed;
    }

    Result<Done> packSpooled(const FileEntry &entry, const QByteArray &spool)
    {
        const Result<Done> begun = m_writer->begin(entry);
        const auto write = [this](QByteArrayView bytes) { return m_writer->write(bytes); };
        const Result<qint64> size = begun ? m_local->read(spool, 0, entry.size, write) : begun.error();
        if (!size)
            return size.error();
        ++m_archive.files;
        return m_local->checkSize(spool, entry.size);
    }

    Result<Done> leaveOut(const Error &error)
    {
        Result<Done> excused = m_errand.excuse(error);
        if (excused)
            m_archive.gaps.add(error.message);
        return excused;
    }

    StagedArchive &m_archive;
    const std::unique_ptr<FileSession> m_local;
    Errand m_errand;
    Crossing &m_crossing;
    std::optional<ArchiveWriter> m_writer;
};

} // namespace

StagedArchive::StagedArchive(const ArchiveOrder &order)
    : m_target(order.target)
    , m_folder(FilePath::staging(FilePath::parent(m_target), FilePath::newStagingId()))
    , m_mayReplace(order.mayReplace)
    , m_journal(order.journalFolder, std::make_shared<LocalFileSystem>())
{
    for (const QByteArray &abandoned : m_journal.takeOverAbandoned())
        remove(abandoned);
    m_journal.add(m_folder);
}

StagedArchive::~StagedArchive()
{
    remove(m_folder);
}

void StagedArchive::remove(const QByteArray &staging)
{
    if (const Disk::Fault fault = Disk::removeTree(staging); !fault)
        m_journal.forget({staging});
}

QByteArray StagedArchive::path() const
{
    return FilePath::join(m_folder, FilePath::name(m_target));
}

Result<Done> StagedArchive::giveName(const Worker &worker) const
{
    const std::unique_ptr<FileSession> local = openLocalSession(worker);
    const Result<FileEntry> old = local->stat(m_target, FileSession::Links::Keep);
    const bool replaces = m_mayReplace && old && old->type != FileEntry::Type::Other;
    const Result<Done> named =
        replaces ? allOf(local->move({{path(), FilePath::parent(m_target)}})) : local->rename(path(), m_target);
    if (!named)
        return FilePath::asIfInPlace(named.error(), m_folder);
    return allOf(local->remove({m_folder}));
}

Job<StagedArchivePtr> *packArchive(const ArchiveOrder &order, const Teller<CopyProgress> &listener, QObject *owner)
{
    const auto work = [order](Worker &worker, const Teller<CopyProgress> &tell) {
        const auto staged = std::make_shared<StagedArchive>(order);
        const Result<Done> packed = Packer(order, *staged, worker, tell).run(order.paths);
        return packed ? Result(staged) : packed.error();
    };
    return runTelling<StagedArchivePtr, CopyProgress>(owner, listener, work);
}

} // namespace Podhatch
