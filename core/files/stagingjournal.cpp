#include "core/files/stagingjournal.h"

#include "core/base/recordlock.h"
#include "core/base/textfile.h"
#include "core/files/filepath.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

constexpr int journalVersion = 1;

// Whatever the file says, nothing but a private folder is ever removed.
QByteArrayList stagingListedIn(const QJsonObject &journal)
{
    QByteArrayList listed;
    for (const auto &stored : journal[u"folders"].toArray()) {
        if (const QByteArray path = FilePath::fromStored(stored.toString());
            FilePath::isStaging(FilePath::name(path)) && !path.endsWith('/') && !path.contains('\0'))
            listed.append(path);
    }
    return listed;
}

} // namespace

QString StagingJournal::folderIn(const QString &settingsFolder)
{
    return settingsFolder + "/partial"_L1;
}

StagingJournal::StagingJournal(QString folder, FileSystemPtr system)
    : m_folder(std::move(folder))
    , m_system(std::move(system))
{
}

StagingJournal::~StagingJournal()
{
    if (m_file.isOpen() && m_staging.isEmpty())
        m_file.remove();
}

void StagingJournal::add(const QByteArray &staging)
{
    const QMutexLocker locker(&m_mutex);
    m_staging.append(staging);
    store();
}

void StagingJournal::forget(const QByteArrayList &removed)
{
    const QMutexLocker locker(&m_mutex);
    if (m_staging.removeIf([&removed](const QByteArray &staging) { return removed.contains(staging); }) > 0)
        store();
}

QByteArrayList StagingJournal::takeOverAbandoned()
{
    const QMutexLocker locker(&m_mutex);
    QByteArrayList abandoned;
    if (m_folder.isEmpty())
        return abandoned;
    for (const QFileInfo &entry : QDir(m_folder).entryInfoList({u"*.json"_s}, QDir::Files)) {
        const std::unique_ptr<QLockFile> lock = lockRecord(m_folder + u'/' + entry.completeBaseName() + ".lock"_L1);
        const Result<TextFile> text = TextFile::read(entry.filePath());
        if (!lock || !text)
            continue;
        const QJsonObject journal = QJsonDocument::fromJson(text->utf8()).object();
        const QByteArrayList listed = stagingListedIn(journal);
        if (journal[u"version"].toInt() != journalVersion
            || (!listed.isEmpty() && !m_system->isAt(journal[u"place"].toObject())))
            continue;
        abandoned += listed;
        m_staging += listed;
        if (listed.isEmpty() || store())
            QFile::remove(entry.filePath());
    }
    return abandoned;
}

// A mount does this twice for each file that it saves, so it does not wait for the disk. The file never shrinks, which
// makes each change a single write.
bool StagingJournal::store()
{
    if (!m_file.isOpen()) {
        if (m_folder.isEmpty() || !QDir().mkpath(m_folder))
            return false;
        QFile::setPermissions(m_folder, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
        const QString base = m_folder + u'/' + QLatin1String(FilePath::newStagingId());
        m_lock = lockRecord(base + ".lock"_L1);
        m_file.setFileName(base + ".json"_L1);
        if (!m_lock || !m_file.open(QIODevice::WriteOnly | QIODevice::Unbuffered))
            return false;
    }
    QJsonArray folders;
    for (const QByteArray &staging : std::as_const(m_staging))
        folders.append(FilePath::stored(staging));
    const QJsonObject journal{
        {u"version"_s, journalVersion}, {u"place"_s, m_system->address()}, {u"folders"_s, folders}};
    const QByteArray content = QJsonDocument(journal).toJson().leftJustified(m_file.size());
    return m_file.seek(0) && m_file.write(content) == content.size();
}

} // namespace Podhatch
