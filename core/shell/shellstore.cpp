#include "core/shell/shellstore.h"

#include "core/base/recordlock.h"
#include "core/base/text.h"
#include "core/base/textfile.h"
#include "core/base/tr.h"
#include "core/threads/threads.h"

#include <QDir>
#include <QJsonDocument>
#include <QLockFile>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

QString recordPath(const QString &folder, const QByteArray &id)
{
    return folder + u'/' + QLatin1String(id) + ".json"_L1;
}

// Each holder has a lock of its own, because the one that a shell is taken from may not hear of that for hours.
bool isHeld(const QDir &folder, const QByteArray &id)
{
    const QFileInfoList locks = folder.entryInfoList({QLatin1String(id) + ".*.lock"_L1}, QDir::Files);
    return std::ranges::count_if(locks, [](const QFileInfo &lock) { return !lockRecord(lock.filePath()); }) > 0;
}

Result<Done> writeRecord(const QString &folder, const ShellRecord &record)
{
    return writeAtomically(recordPath(folder, record.id), QJsonDocument(record.toJson()).toJson());
}

Result<ShellRecord> readShellRecord(const QFileInfo &file)
{
    const Result<TextFile> text = TextFile::read(file.filePath());
    if (!text)
        return text.error();
    Result<ShellRecord> record = ShellRecord::fromJson(QJsonDocument::fromJson(text->utf8()).object());
    if (record && QLatin1String(record->id) == file.completeBaseName())
        return record;
    return Error(Error::Kind::Invalid, Tr::tr("The shell in %1 is not listed.").arg(file.filePath()),
                 record ? Tr::tr("It is damaged.") : record.error().message);
}

} // namespace

QString ShellStore::folderIn(const QString &settingsFolder)
{
    return settingsFolder + "/shells"_L1;
}

ShellStore::Detached ShellStore::detachedIn(const QString &folder)
{
    // The agent counts from when it noticed the loss, by a clock of its own.
    constexpr qint64 marginSeconds = 600;
    const QDateTime now = QDateTime::currentDateTimeUtc();
    Detached found;
    for (const QFileInfo &file : QDir(folder).entryInfoList({u"*.json"_s}, QDir::Files)) {
        if (isHeld(folder, file.completeBaseName().toLatin1()))
            continue;
        Result<ShellRecord> record = readShellRecord(file);
        if (!record) {
            if (QFile::exists(file.filePath()))
                found.problems.append(record.error());
            continue;
        }
        if (!record->left.isValid()) { // Its holder was killed, at some time before now.
            record->left = now;
            (void)writeRecord(folder, *record);
        }
        if (record->expiry().addSecs(marginSeconds) < now)
            forget(folder, record->id);
        else
            found.shells.append(*record);
    }
    std::ranges::sort(found.shells, {}, &ShellRecord::started);
    return found;
}

void ShellStore::forget(const QString &folder, const QByteArray &id)
{
    QFile::remove(recordPath(folder, id));
}

ShellClaim::ShellClaim(QString folder)
    : m_folder(std::move(folder))
{
}

ShellClaim::~ShellClaim() = default;

Job<Done> *ShellClaim::save(const ShellRecord &record, QObject *owner)
{
    const QMutexLocker lock(&m_mutex);
    m_record = record;
    return runOnWorker<Done>(owner, [self = shared_from_this()](Worker &) { return self->carryOut(); });
}

void ShellClaim::release()
{
    wish(Wish::Release);
}

void ShellClaim::yield()
{
    wish(Wish::Yield);
}

void ShellClaim::forget()
{
    wish(Wish::Forget);
}

void ShellClaim::wish(Wish wanted)
{
    const QMutexLocker lock(&m_mutex);
    if (m_wish != Wish::Hold)
        return;
    m_wish = wanted;
    Worker::start(std::make_shared<Worker>(), [self = shared_from_this()] { (void)self->carryOut(); });
}

// Workers run in any order, so each does what is wanted by then.
Result<Done> ShellClaim::carryOut()
{
    const QMutexLocker disk(&m_diskMutex);
    QMutexLocker lock(&m_mutex);
    const Wish wanted = m_wish;
    std::optional<ShellRecord> record = wanted == Wish::Hold ? m_record : std::exchange(m_record, {});
    lock.unlock();
    if (!record)
        return Done();

    Result<Done> written = Done();
    if (wanted == Wish::Forget) {
        ShellStore::forget(m_folder, record->id);
    } else if (wanted != Wish::Yield) {
        if (!m_lock && QDir().mkpath(m_folder)) {
            QFile::setPermissions(m_folder, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
            m_lock = lockRecord(m_folder + u'/' + QString::fromLatin1(record->id + '.' + randomToken(4) + ".lock"));
        }
        if (wanted == Wish::Release && !record->left.isValid())
            record->left = QDateTime::currentDateTimeUtc();
        written = writeRecord(m_folder, *record);
    }
    if (wanted != Wish::Hold)
        m_lock.reset();
    return written;
}

} // namespace Podhatch
