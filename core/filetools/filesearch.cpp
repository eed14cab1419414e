#include "core/filetools/filesearch.h"

#include "core/base/tr.h"
#include "core/files/filepath.h"
#include "core/filetools/namepattern.h"
#include "core/filetools/textscanner.h"
#include "core/filetools/treewalk.h"
#include "core/transfer/planner.h"

namespace Podhatch {

namespace {

// Breaking off a read would cost the connection, so a file is read in slices until the text turns up.
constexpr qint64 searchSlice = qint64(4) << 20;
constexpr qsizetype searchedTogether = 200;

class Search
{
public:
    // A search stores nothing, so it spares the container the checksums.
    Search(const FileSystemPtr &system, const FileQuery &query, const Worker &worker, const Teller<SearchNews> &tell)
        : m_query(query)
        , m_pattern(query.name, query.sensitivity)
        , m_tell(tell)
        , m_errand(system, nullptr, FileSystem::Check::SizeOnly, worker,
                   [this](const CopyProgress &progress) { sendNews(progress.setback); })
    {
    }

    Result<SearchEnd> run()
    {
        TreeWalk walk(m_errand, {m_query.folder}, FileSession::Links::Follow);
        Result<Done> step = Done();
        while (step && !walk.atEnd() && !m_hasTooMany) {
            const Result<QList<TreeWalk::Step>> steps = walk.next();
            step = steps ? lookAt(*steps) : steps.error();
            sendNewsIfDue();
        }
        sendNews();
        if (!step)
            return step.error();
        return m_hasTooMany ? SearchEnd::TooManyHits : SearchEnd::Complete;
    }

private:
    Result<Done> lookAt(const QList<TreeWalk::Step> &steps)
    {
        QList<FileEntry> small;
        QList<FileEntry> large;
        for (const TreeWalk::Step &step : steps) {
            if (!step.entry) {
                m_news.gaps.add(step.entry.error().message);
                continue;
            }
            if (step.entry->name.isEmpty())
                continue;
            ++m_news.examined;
            const FileEntry entry = step.entry->named(step.path);
            if (!m_pattern.matches(FilePath::name(step.path)))
                continue;
            // A file that claims to be empty is not read. Some of the kernel's would block, or lose what is read.
            if (m_query.text.isEmpty())
                add({entry});
            else if (entry.type == FileEntry::Type::File && entry.size > 0)
                (entry.size <= PlanItem::smallSize ? small : large).append(entry);
        }
        Result<Done> done = Done();
        for (qsizetype first = 0; done && first < small.size() && !m_hasTooMany; first += searchedTogether)
            done = scanTogether(small.mid(first, searchedTogether));
        for (qsizetype i = 0; done && i < large.size() && !m_hasTooMany; ++i)
            done = scan(large.at(i));
        return done;
    }

    Result<Done> scanTogether(const QList<FileEntry> &files)
    {
        const auto contents = m_errand.readTogether(files);
        if (!contents)
            return contents.error();
        Result<Done> done = Done();
        for (qsizetype i = 0; done && i < files.size() && !m_hasTooMany; ++i) {
            const FileEntry &file = files.at(i);
            if (!contents->contains(file.name)) {
                done = scan(file);
                continue;
            }
            TextScanner scanner(m_query.text, m_query.sensitivity);
            scanner.feed(contents->value(file.name));
            judge(file, scanner);
        }
        return done;
    }

    Result<Done> scan(const FileEntry &file)
    {
        TextScanner scanner(m_query.text, m_query.sensitivity);
        const qint64 end = std::min(file.size, FileQuery::largestFile);
        for (qint64 offset = 0; offset < end && !scanner.hasFound(); offset += searchSlice) {
            const Result<QByteArray> slice = m_errand.crossing().attempt([&] {
                return readSlice(m_errand.crossing().from(), file.name, offset, std::min(searchSlice, end - offset));
            });
            if (!slice) {
                Result<Done> excused = m_errand.excuse(slice.error());
                if (excused)
                    m_news.gaps.add(slice.error().message);
                return excused;
            }
            scanner.feed(*slice);
        }
        if (!scanner.hasFound() && end < file.size)
            m_news.gaps.add(
                Tr::tr("Only the first %1 of %2 were searched.").arg(formatSize(end), FilePath::display(file.name)));
        judge(file, scanner);
        return Done();
    }

    void judge(const FileEntry &file, const TextScanner &scanner)
    {
        if (scanner.hasFound())
            add({file, scanner.line(), scanner.excerpt()});
        sendNewsIfDue();
    }

    void add(const FileHit &hit)
    {
        m_hasTooMany = ++m_hits > FileQuery::mostHits;
        if (!m_hasTooMany)
            m_news.hits.append(hit);
    }

    // A hit never waits, because the next step may be a long one.
    void sendNewsIfDue()
    {
        if (!m_news.hits.isEmpty() || m_errand.isTimeForNews())
            sendNews();
    }

    void sendNews(const QString &setback = {})
    {
        m_news.setback = setback;
        m_tell(m_news);
        m_news.hits.clear();
    }

    const FileQuery m_query;
    const NamePattern m_pattern;
    const Teller<SearchNews> m_tell;
    SearchNews m_news;
    qsizetype m_hits = 0;
    bool m_hasTooMany = false;
    Errand m_errand;
};

} // namespace

Job<SearchEnd> *searchFiles(const FileSystemPtr &system, const FileQuery &query, const Teller<SearchNews> &listener,
                            QObject *owner)
{
    return runTelling<SearchEnd, SearchNews>(owner, listener,
                                             [system, query](Worker &worker, const Teller<SearchNews> &tell) {
                                                 return Search(system, query, worker, tell).run();
                                             });
}

} // namespace Podhatch
