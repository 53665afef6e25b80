-- Released, so never edited. Every queued judgement now joins the queue. One that a command sent
-- to Redis, and no server promised, has the user '', and so counts against nobody's share.

DROP TRIGGER queue_joined;
CREATE TRIGGER queue_joined AFTER INSERT ON judgements WHEN NEW.status = 'queued' BEGIN
    INSERT INTO queue
    SELECT NEW.id,
           CASE WHEN origin = 'serve' AND NOT EXISTS (
               SELECT 1 FROM judgements WHERE submission = NEW.submission AND id < NEW.id
           ) THEN user ELSE '' END
    FROM submissions WHERE id = NEW.submission;
END;
