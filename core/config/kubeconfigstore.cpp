#include "core/config/kubeconfigstore.h"

#include "core/config/settings.h"
#include "core/threads/threads.h"

#include <QDateTime>
#include <QDir>
#include <QFileInfo>

namespace Podhatch {

namespace {

constexpr QStringView filesKey = u"kubeconfigFiles";
constexpr QStringView approvalsKey = u"approvedContexts";

} // namespace

KubeConfigStore::KubeConfigStore(Settings &settings, QObject *parent)
    : QObject(parent)
    , m_settings(settings)
{
    // Editors and kubectl write in several steps.
    m_settle.setSingleShot(true);
    m_settle.setInterval(200);
    connect(&m_settle, &QTimer::timeout, this, &KubeConfigStore::reload);
    connect(&settings, &Settings::changed, this, [this](const QString &key) {
        if (key == approvalsKey && m_loaded)
            emit changed();
        if (key == filesKey && m_takesAddedFiles) {
            m_sources.added = m_settings.value(filesKey).toObject().keys();
            reload();
        }
    });
}

void KubeConfigStore::load(const QString &explicitFile, const QProcessEnvironment &environment)
{
    m_sources = KubeConfigSources::find(explicitFile, environment);
    m_takesAddedFiles = explicitFile.isEmpty();
    if (m_takesAddedFiles)
        m_sources.added = m_settings.value(filesKey).toObject().keys();
    reload();
}

void KubeConfigStore::addFile(const QString &path)
{
    const QString absolute = QDir::cleanPath(QFileInfo(path).absoluteFilePath());
    if (m_sources.added.contains(absolute) || m_sources.merged.contains(absolute))
        return;
    m_sources.added.append(absolute);
    m_settings.setEntry(filesKey.toString(), absolute, QJsonObject());
    reload();
}

void KubeConfigStore::removeFile(const QString &path)
{
    m_sources.added.removeAll(path);
    m_settings.setEntry(filesKey.toString(), path, QJsonValue::Undefined);
    reload();
}

bool KubeConfigStore::isApproved(const Context &context) const
{
    return !context.fromAddedFile || m_settings.value(approvalsKey)[context.id.key()] == context.fingerprint();
}

void KubeConfigStore::approve(const Context &context)
{
    m_settings.setEntry(approvalsKey.toString(), context.id.key(), context.fingerprint());
}

void KubeConfigStore::reload()
{
    delete m_loading;
    if (m_watching)
        watch();
    m_loading = runOnWorker<KubeConfig>(this, [sources = m_sources](Worker &) {
                    return KubeConfig::load(sources);
                })->then([this](const Result<KubeConfig> &config) {
        if (std::exchange(m_loaded, true) && m_config == *config)
            return;
        m_config = *config;
        emit changed();
    });
}

// A file that is replaced loses its watch and one that is missing has none, so folders are watched too.
void KubeConfigStore::watch()
{
    const QStringList files = m_sources.merged + m_sources.added;
    QSet<QString> paths;
    for (const QString &file : files) {
        QFileInfo nearest(file);
        if (nearest.isFile())
            paths.insert(file);
        else if (nearest.exists())
            continue; // A pipe can be read only once.
        do {
            nearest.setFile(nearest.path());
        } while (!nearest.exists() && !nearest.isRoot());
        paths.insert(nearest.filePath());
    }
    const auto stamp = [files] {
        QList<qint64> facts;
        for (const QString &file : files) {
            const QFileInfo info(file);
            facts << info.dir().exists() << (info.exists() ? info.metadataChangeTime().toMSecsSinceEpoch() : -1);
        }
        return facts;
    };

    m_watcher = std::make_unique<QFileSystemWatcher>();
    if (!paths.isEmpty())
        m_watcher->addPaths(paths.values());
    connect(m_watcher.get(), &QFileSystemWatcher::fileChanged, &m_settle, qOverload<>(&QTimer::start));
    connect(m_watcher.get(), &QFileSystemWatcher::directoryChanged, this, [this, stamp, before = stamp()] {
        if (!m_settle.isActive() && stamp() != before)
            m_settle.start();
    });
}

} // namespace Podhatch
