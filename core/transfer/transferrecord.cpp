#include "core/transfer/transferrecord.h"

#include "core/base/recordlock.h"
#include "core/base/textfile.h"
#include "core/base/tr.h"
#include "core/files/filepath.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

QStringList conflictNames()
{
    return {u"ask"_s, u"replace"_s, u"skip"_s, u"rename"_s, u"newer"_s};
}

Conflict conflictFrom(const QJsonValue &name)
{
    return Conflict(std::max<qsizetype>(conflictNames().indexOf(name.toString()), 0));
}

template<typename Paths>
QJsonArray storedPaths(const Paths &paths)
{
    QJsonArray array;
    for (const QByteArray &path : paths)
        array.append(FilePath::stored(path));
    return array;
}

QByteArrayList pathsFrom(const QJsonValue &array)
{
    QByteArrayList paths;
    for (const auto &path : array.toArray())
        paths.append(FilePath::fromStored(path.toString()));
    return paths;
}

// Version 1 has no patterns, and knows only this computer and containers. A release that reads no other would copy or
// delete what is excluded, or go to the wrong place. Every other record stays readable for it.
int versionFor(const QJsonObject &json)
{
    const auto isOld = [](const QJsonValue &address) {
        return address.toObject().isEmpty() || address[u"pod"].isString();
    };
    return isOld(json[u"from"]) && isOld(json[u"to"]) && json[u"sync"][u"exclude"].isUndefined() ? 1 : 2;
}

Result<Excludes> excludesIn(const QJsonObject &json)
{
    const QJsonValue patterns = json[u"sync"][u"exclude"];
    // What is no list counts as one empty pattern, which is refused.
    return Excludes::from(patterns.isArray() || patterns.isUndefined() ? patterns.toVariant().toStringList()
                                                                       : QStringList{QString()});
}

QJsonObject jsonOf(const CopyRequest &request)
{
    QJsonObject json{{u"from"_s, request.from->address()},
                     {u"sources"_s, storedPaths(request.sources)},
                     {u"to"_s, request.to->address()},
                     {u"destination"_s, FilePath::stored(request.destination)},
                     {u"conflicts"_s, conflictNames().at(int(request.conflicts))},
                     {u"verify"_s, request.check == FileSystem::Check::Checksum},
                     {u"inPlace"_s, request.allowsInPlace}};
    if (request.sync) {
        QJsonObject sync{{u"delete"_s, request.sync->deleteExtra}};
        if (request.sync->approvedDeletions)
            sync.insert(u"deleteOnly", storedPaths(*request.sync->approvedDeletions));
        if (!request.sync->excludes.isEmpty())
            sync.insert(u"exclude", QJsonArray::fromStringList(request.sync->excludes.patterns()));
        json.insert(u"sync", sync);
    }
    return json;
}

bool isRecordId(const QString &id)
{
    return FilePath::isStaging(FilePath::staging({}, id.toLatin1()));
}

std::shared_ptr<QLockFile> lockFor(const QString &folder, const QByteArray &id)
{
    return lockRecord(folder + u'/' + QLatin1String(id) + ".lock"_L1);
}

// A program that is killed may leave a lock without a record, or half a record under a temporary name.
void removeScraps(const QString &folder)
{
    QDir files(folder);
    for (const QFileInfo &file : files.entryInfoList({u"*.lock"_s}, QDir::Files)) {
        const QString id = file.completeBaseName();
        if (const std::shared_ptr<QLockFile> lock = isRecordId(id) ? lockFor(folder, id.toLatin1()) : nullptr) {
            for (const QString &scrap : files.entryList({id + ".json.??????"_L1}, QDir::Files))
                files.remove(scrap);
        }
    }
}

Result<QJsonObject> readRecord(const QString &path)
{
    QFile file(path);
    const QByteArray bytes =
        file.size() <= (qint64(512) << 20) && file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    const QJsonObject json = QJsonDocument::fromJson(TextFile::decode(bytes).utf8()).object();
    if (json[u"version"].toInt() > TransferRecord::formatVersion)
        return Error(Error::Kind::Invalid,
                     Tr::tr("The transfer in %1 was stored by a newer Podhatch, and is left for that one.").arg(path));
    if (!json[u"from"].isObject() || !json[u"to"].isObject() || json[u"sources"].toArray().isEmpty()
        || json[u"destination"].toString().isEmpty() || !excludesIn(json))
        return Error(Error::Kind::Invalid,
                     Tr::tr("The stored transfer %1 is damaged, so it is not taken up.").arg(path),
                     Tr::tr("Remove that file, and start the copy again."));
    return json;
}

} // namespace

bool TransferRecord::Stored::isFromWindow() const
{
    return json[u"origin"] != "cli"_L1;
}

QDateTime TransferRecord::Stored::saved() const
{
    return QDateTime::fromString(json[u"saved"].toString(), Qt::ISODateWithMs);
}

QString TransferRecord::folderIn(const QString &settingsFolder)
{
    return settingsFolder + "/transfers"_L1;
}

QList<TransferRecord::Stored> TransferRecord::takeStored(const QString &folder, QList<Error> &problems)
{
    removeScraps(folder);
    QList<Stored> all;
    for (const QFileInfo &file : QDir(folder).entryInfoList({u"*.json"_s}, QDir::Files)) {
        const QByteArray id = file.completeBaseName().toLatin1();
        const std::shared_ptr<QLockFile> lock = isRecordId(file.completeBaseName()) ? lockFor(folder, id) : nullptr;
        if (!lock || !QFile::exists(file.filePath()))
            continue;
        if (const Result<QJsonObject> json = readRecord(file.filePath()))
            all.append({folder, id, *json, lock});
        else
            problems.append(json.error());
    }
    std::ranges::sort(all, {}, &Stored::saved);
    return all;
}

TransferRecord::TransferRecord(CopyRequest request, QString folder, bool isFromWindow)
    : m_request(std::move(request))
    , m_folder(std::move(folder))
    , m_memory{FilePath::newStagingId()}
    , m_isFromWindow(isFromWindow)
{
}

TransferRecord::TransferRecord(const Stored &stored, StoredPlaces &places)
    : m_folder(stored.folder)
    , m_lock(stored.lock)
    , m_isFromWindow(stored.isFromWindow())
    , m_isActive(stored.isFromWindow() && stored.json[u"active"].toBool())
{
    const QJsonObject &json = stored.json;
    m_request = {places.at(json[u"from"].toObject(), StoredPlaces::Use::Reading),
                 pathsFrom(json[u"sources"]),
                 places.at(json[u"to"].toObject(), StoredPlaces::Use::Writing),
                 FilePath::fromStored(json[u"destination"].toString()),
                 conflictFrom(json[u"conflicts"]),
                 json[u"verify"].toBool(true) ? FileSystem::Check::Checksum : FileSystem::Check::SizeOnly};
    if (m_request.to->isSameAs(*m_request.from))
        m_request.from = m_request.to;
    m_request.allowsInPlace = json[u"inPlace"].toBool();
    if (const QJsonValue sync = json[u"sync"]; sync.isObject()) {
        m_request.sync = SyncOptions{sync[u"delete"].toBool()};
        m_request.sync->excludes = *excludesIn(json);
        // The window stores no list for a round of watching. The user's consent to those deletions ended with it.
        if (const QByteArrayList only = pathsFrom(sync[u"deleteOnly"]); sync[u"deleteOnly"].isArray() || m_isFromWindow)
            m_request.sync->approvedDeletions.emplace(only.cbegin(), only.cend());
    }
    m_memory = {stored.id, pathsFrom(json[u"stagedIn"]), json[u"fromPod"].toString(), json[u"toPod"].toString()};
    const QJsonObject answers = json[u"answers"].toObject();
    for (auto answer = answers.begin(); answer != answers.end(); ++answer)
        m_memory.answers.insert(FilePath::fromStored(answer.key()), conflictFrom(answer.value()));
}

bool TransferRecord::describes(const CopyRequest &request) const
{
    // Another way to the same place, such as another helper pod, makes no other copy.
    CopyRequest own = m_request;
    own.from = request.from;
    own.to = request.to;
    return request.from->isSameAs(*m_request.from) && request.to->isSameAs(*m_request.to)
        && jsonOf(request) == jsonOf(own);
}

void TransferRecord::takeOver(const CopyRequest &request)
{
    m_request = request;
    m_memory = {m_memory.stagingId, m_memory.stagedIn};
    m_isActive = true;
}

bool TransferRecord::leadsTo(const Stored &stored, const FileSystem &system)
{
    return system.isAt(stored.json[u"to"].toObject());
}

CopyMemory TransferRecord::memory() const
{
    const QMutexLocker lock(&m_mutex);
    return m_memory;
}

void TransferRecord::setMemory(const CopyMemory &memory)
{
    const QMutexLocker lock(&m_mutex);
    m_memory = memory;
}

bool TransferRecord::isActive() const
{
    const QMutexLocker lock(&m_mutex);
    return m_isActive;
}

void TransferRecord::setActive(bool active)
{
    const QMutexLocker lock(&m_mutex);
    m_isActive = active;
}

void TransferRecord::setWanted(bool wanted)
{
    const QMutexLocker lock(&m_mutex);
    m_isWanted = wanted;
}

// Empty if it is not wanted.
QJsonObject TransferRecord::toJson() const
{
    QMutexLocker lock(&m_mutex);
    if (!m_isWanted)
        return {};
    const CopyMemory memory = m_memory;
    const bool isActive = m_isActive;
    lock.unlock();

    QVariantMap answers; // Filling a QJsonObject in no order takes quadratic time.
    for (auto answer = memory.answers.cbegin(); answer != memory.answers.cend(); ++answer)
        answers.insert(FilePath::stored(answer.key()), conflictNames().at(int(answer.value())));
    QJsonObject json = jsonOf(m_request);
    json.insert(u"version", versionFor(json));
    json.insert(u"origin", m_isFromWindow ? "window"_L1 : "cli"_L1);
    json.insert(u"active", isActive);
    json.insert(u"saved", QDateTime::currentDateTimeUtc().toString(Qt::ISODateWithMs));
    json.insert(u"stagedIn", storedPaths(memory.stagedIn));
    json.insert(u"fromPod", memory.fromInstance);
    json.insert(u"toPod", memory.toInstance);
    json.insert(u"answers", QJsonObject::fromVariantMap(answers));
    return json;
}

Result<Done> TransferRecord::sync()
{
    if (m_folder.isEmpty())
        return Done();
    const QMutexLocker disk(&m_diskMutex);
    const QByteArray id = memory().stagingId;
    const QString path = m_folder + u'/' + QLatin1String(id) + ".json"_L1;
    const QJsonObject json = toJson();
    if (json.isEmpty()) {
        QFile::remove(path);
        m_lock.reset();
        return Done();
    }
    if (!m_lock && QDir().mkpath(m_folder)) {
        QFile::setPermissions(m_folder, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
        m_lock = lockFor(m_folder, id);
    }
    if (!m_lock)
        return Error(Error::Kind::File, Tr::tr("Cannot write in %1.").arg(m_folder));
    return writeAtomically(path, QJsonDocument(json).toJson());
}

} // namespace Podhatch
