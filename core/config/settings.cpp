#include "core/config/settings.h"

#include "core/base/textfile.h"
#include "core/base/tr.h"

#include <QDateTime>
#include <QDir>
#include <QFileSystemWatcher>
#include <QJsonDocument>
#include <QLockFile>
#include <QStandardPaths>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

Result<QJsonObject> readSettings(const QString &path)
{
    const Result<TextFile> file = TextFile::read(path);
    if (!file)
        return file.error().kind == Error::Kind::NotFound ? Result(QJsonObject()) : file.error();
    const QByteArray json = file->utf8();
    if (json.trimmed().isEmpty())
        return QJsonObject();
    QJsonParseError error{};
    const QJsonDocument document = QJsonDocument::fromJson(json, &error);
    if (document.isObject())
        return document.object();
    return Error(
        Error::Kind::Invalid,
        Tr::tr("The settings in %1 are damaged near line %2, so no proxy profile is loaded, and no context is marked "
               "as read-only or production.")
            .arg(path, QString::number(json.left(error.offset).count('\n') + 1)),
        Tr::tr(
            "Repair or remove the file. If you change a setting first, the damaged file is kept beside the new one."));
}

// A file that has been damaged under a running program is replaced by what that program knows.
Result<Done> changeFile(const QString &path, const Settings::Change &change, const QJsonObject &known)
{
    QDir().mkpath(QFileInfo(path).path());
    QLockFile lock(path + ".lock"_L1);
    if (!lock.tryLock(5000)) {
        return Error(Error::Kind::File, (lock.error() == QLockFile::LockFailedError
                                             ? Tr::tr("Cannot save %1: another program has locked it.")
                                             : Tr::tr("Cannot save %1: its folder cannot be written to."))
                                            .arg(path));
    }

    Result<QJsonObject> root = readSettings(path);
    if (!root) {
        const QString aside = path + ".damaged-"_L1 + QString::number(QDateTime::currentMSecsSinceEpoch());
        if (root.error().kind != Error::Kind::Invalid || !QFile::rename(path, aside))
            return root.error();
        root = known;
    }
    if (root->value(u"version").toInt() > Settings::formatVersion)
        return Error(Error::Kind::Invalid,
                     Tr::tr("%1 was written by a newer Podhatch, so this one leaves it unchanged.").arg(path));
    change(*root);
    root->insert(u"version", Settings::formatVersion);
    return writeAtomically(path, QJsonDocument(*root).toJson());
}

} // namespace

QString Settings::defaultFolder()
{
    return QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation) + "/podhatch"_L1;
}

Settings::Settings(const QString &folder, QObject *parent)
    : QObject(parent)
    , m_path(folder + "/settings.json"_L1)
{
    m_writer.setMaxThreadCount(1);
    if (const Result<QJsonObject> root = readSettings(m_path))
        m_root = *root;
    else
        m_problem = root.error();
}

Settings::~Settings()
{
    m_writer.waitForDone();
}

void Settings::set(const QString &key, const QJsonValue &value)
{
    apply(key, [key, value](QJsonObject &root) { root.insert(key, value); });
}

void Settings::setEntry(const QString &key, const QString &entry, const QJsonValue &value)
{
    apply(key, [key, entry, value](QJsonObject &root) {
        QJsonObject entries = root.value(key).toObject();
        entries.insert(entry, value);
        root.insert(key, entries);
    });
}

void Settings::apply(const QString &key, const Change &change)
{
    const QJsonValue before = value(key);
    change(m_root);
    if (value(key) == before)
        return;
    ++m_changes;
    m_writer.start([this, change, known = m_root] {
        if (const Result<Done> saved = changeFile(m_path, change, known); !saved) {
            m_saveFailure = saved.error();
            QMetaObject::invokeMethod(
                this, [this, saved] { emit saveFailed(saved.error()); }, Qt::QueuedConnection);
        }
    });
    emit changed(key);
}

void Settings::followFile()
{
    // The file is replaced, never written to, so it is its folder that changes.
    const QString folder = QFileInfo(m_path).path();
    QDir().mkpath(folder);
    connect(new QFileSystemWatcher({folder}, this), &QFileSystemWatcher::directoryChanged, this, &Settings::reload);
}

// It reads behind our own writes, and discards what it read if there has been another change since.
void Settings::reload()
{
    m_writer.start([this, changes = m_changes] {
        const Result<QJsonObject> root = readSettings(m_path);
        if (!root || root->isEmpty() || m_saveFailure) // What could not be saved lives only here.
            return;
        QMetaObject::invokeMethod(
            this,
            [this, changes, now = *root] {
                if (changes != m_changes)
                    return;
                m_problem.reset();
                const QJsonObject before = std::exchange(m_root, now);
                QStringList keys = before.keys() + now.keys();
                keys.removeDuplicates();
                for (const QString &key : std::as_const(keys)) {
                    if (before[key] != now[key])
                        emit changed(key);
                }
            },
            Qt::QueuedConnection);
    });
}

Result<Done> Settings::flush()
{
    m_writer.waitForDone();
    if (const std::optional<Error> failure = std::exchange(m_saveFailure, {}))
        return *failure;
    return Done();
}

} // namespace Podhatch
